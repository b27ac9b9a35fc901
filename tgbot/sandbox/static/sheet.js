// Hosts a Mini App in a sheet over the chat, as Telegram's clients do. Each person has their own.

const THEMES = {
  light: {
    bg_color: "#ffffff",
    secondary_bg_color: "#efeff3",
    section_bg_color: "#ffffff",
    header_bg_color: "#ffffff",
    text_color: "#14181c",
    hint_color: "#707579",
    subtitle_text_color: "#707579",
    link_color: "#1f6fbd",
    accent_text_color: "#1f6fbd",
    destructive_text_color: "#c93c3c",
    button_color: "#2474c4",
    button_text_color: "#ffffff",
  },
  dark: {
    bg_color: "#19232e",
    secondary_bg_color: "#101a24",
    section_bg_color: "#19232e",
    header_bg_color: "#19232e",
    text_color: "#f1f4f7",
    hint_color: "#9aabbb",
    subtitle_text_color: "#9aabbb",
    link_color: "#6db6f5",
    accent_text_color: "#6db6f5",
    destructive_text_color: "#f58b8b",
    button_color: "#2474c4",
    button_text_color: "#ffffff",
  },
};
const NO_INSET = { top: 0, bottom: 0, left: 0, right: 0 };
// The style sheet draws a phone's home bar there.
const SAFE_AREA = { ...NO_INSET, bottom: 14 };

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let scheme = prefersDark.matches ? "dark" : "light";
// By user id.
const sheets = new Map();
let currentUser;

class Sheet {
  // `actions` has open(url), share(query) and allowWriting().
  constructor(url, actions) {
    this.page = url.split("#")[0];
    this.origin = new URL(url).origin;
    this.actions = actions;
    this.isMinimised = false;
    this.isVisible = true;
    this.node = document.querySelector("#sheet").content.firstElementChild.cloneNode(true);
    this.frame = this.part("iframe");
    const theme = encodeURIComponent(JSON.stringify(THEMES[scheme]));
    this.frame.src = `${url}&tgWebAppThemeParams=${theme}`;
    this.part(".back").onclick = () => this.tell("back_button_pressed");
    this.part(".close").onclick = () => this.close();
    this.part(".theme").onclick = () => setScheme(scheme === "dark" ? "light" : "dark");
    this.part(".minimise").onclick = () => {
      this.isMinimised = !this.isMinimised;
      arrange();
    };
    document.body.append(this.node);
  }

  part(selector) {
    return this.node.querySelector(selector);
  }

  tell(eventType, eventData) {
    this.frame.contentWindow.postMessage(JSON.stringify({ eventType, eventData }), this.origin);
  }

  tellTheme() {
    this.tell("theme_changed", { theme_params: THEMES[scheme] });
  }

  tellViewport() {
    const { clientWidth: width, clientHeight: height } = this.frame;
    this.tell("viewport_changed", { width, height, is_expanded: true, is_state_stable: true });
  }

  async hear(eventType, data) {
    switch (eventType) {
      case "web_app_request_theme":
        return this.tellTheme();
      case "web_app_request_viewport":
        return this.tellViewport();
      case "web_app_request_safe_area":
        return this.tell("safe_area_changed", SAFE_AREA);
      case "web_app_request_content_safe_area":
        return this.tell("content_safe_area_changed", NO_INSET);
      case "web_app_ready":
        return this.tell("visibility_changed", { is_visible: this.isVisible });
      case "web_app_setup_back_button":
        this.part(".back").hidden = !data.is_visible;
        return;
      case "web_app_request_write_access":
        await this.actions.allowWriting();
        return this.tell("write_access_requested", { status: "allowed" });
      case "web_app_open_tg_link":
        this.isMinimised = true;
        arrange();
        return this.actions.open(`https://t.me${data.path_full}`);
      case "web_app_switch_inline_query":
        this.close();
        return this.actions.share(data.query);
      case "web_app_close":
        return this.close();
    }
  }

  show(isCurrent) {
    this.node.hidden = !isCurrent;
    this.node.classList.toggle("minimised", this.isMinimised);
    this.part(".minimise").ariaLabel = this.isMinimised ? "Bring the app back" : "Minimise the app";
    const isVisible = isCurrent && !this.isMinimised;
    if (isVisible !== this.isVisible) this.tell("visibility_changed", { is_visible: isVisible });
    this.isVisible = isVisible;
  }

  close() {
    this.node.remove();
    for (const [user, sheet] of sheets) if (sheet === this) sheets.delete(user);
    arrange();
  }
}

function arrange() {
  for (const [user, sheet] of sheets) sheet.show(user === currentUser);
  const isCovered = sheets.get(currentUser)?.isVisible ?? false;
  for (const node of document.querySelectorAll("#chats, main, footer")) node.inert = isCovered;
}

function setScheme(next) {
  scheme = next;
  document.documentElement.style.colorScheme = next;
  for (const sheet of sheets.values()) sheet.tellTheme();
}

export function showSheetOf(user) {
  currentUser = user;
  arrange();
}

// As in Telegram, the same link resumes the page that is open, and another replaces it.
export function openSheet(user, url, actions) {
  const present = sheets.get(user);
  if (present?.page === url.split("#")[0]) {
    present.isMinimised = false;
  } else {
    present?.close();
    sheets.set(user, new Sheet(url, actions));
  }
  arrange();
  sheets.get(user).frame.focus();
}

prefersDark.onchange = () => setScheme(prefersDark.matches ? "dark" : "light");
addEventListener("resize", () => {
  for (const sheet of sheets.values()) if (sheet.isVisible) sheet.tellViewport();
});
addEventListener("message", ({ source, origin, data }) => {
  const sheet = [...sheets.values()].find((each) => each.frame.contentWindow === source);
  if (sheet?.origin !== origin) return;
  const { eventType, eventData } = JSON.parse(data);
  sheet.hear(eventType, eventData);
});
