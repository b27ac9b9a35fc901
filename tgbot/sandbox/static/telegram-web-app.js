// A stand-in for Telegram's script, for use without a network. It has the part of
// `Telegram.WebApp` that the live table needs, and exchanges the same messages with its host.
(() => {
  const launch = new URLSearchParams(location.hash.slice(1));
  const initData = launch.get("tgWebAppData") ?? "";
  const version = launch.get("tgWebAppVersion") ?? "6.0";
  const listeners = new Map();

  const post = (eventType, eventData = "") => {
    if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  };
  const onEvent = (name, listener) =>
    listeners.set(name, (listeners.get(name) ?? new Set()).add(listener));
  const offEvent = (name, listener) => listeners.get(name)?.delete(listener);
  const emit = (name, ...values) =>
    [...(listeners.get(name) ?? [])].forEach((listener) => listener.apply(app, values));
  const setVariable = (name, value) =>
    document.documentElement.style.setProperty(`--tg-${name}`, value);
  const haptic = (details) => post("web_app_trigger_haptic_feedback", details);
  const showBackButton = (isVisible) => {
    app.BackButton.isVisible = isVisible;
    post("web_app_setup_back_button", { is_visible: isVisible });
  };
  const noInset = { top: 0, bottom: 0, left: 0, right: 0 };
  let afterWriteAccess;

  const app = {
    initData,
    initDataUnsafe: Object.fromEntries(
      [...new URLSearchParams(initData)].map(([k, v]) => [k, k === "user" ? JSON.parse(v) : v]),
    ),
    version,
    platform: launch.get("tgWebAppPlatform") ?? "unknown",
    colorScheme: "light",
    themeParams: {},
    isActive: true,
    isExpanded: true,
    safeAreaInset: noInset,
    contentSafeAreaInset: noInset,
    isVersionAtLeast: (least) => version.localeCompare(least, "en", { numeric: true }) >= 0,
    onEvent,
    offEvent,
    ready: () => post("web_app_ready"),
    expand: () => post("web_app_expand"),
    close: () => post("web_app_close"),
    setHeaderColor: (color) => post("web_app_set_header_color", { color }),
    setBackgroundColor: (color) => post("web_app_set_background_color", { color }),
    setBottomBarColor: (color) => post("web_app_set_bottom_bar_color", { color }),
    disableVerticalSwipes: () =>
      post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }),
    openTelegramLink(url) {
      const { pathname, search } = new URL(url);
      post("web_app_open_tg_link", { path_full: pathname + search });
    },
    switchInlineQuery(query, chatTypes) {
      if (!launch.has("tgWebAppBotInline")) throw Error("WebAppInlineModeDisabled");
      post("web_app_switch_inline_query", { query, chat_types: chatTypes });
    },
    requestWriteAccess(callback) {
      afterWriteAccess = callback;
      post("web_app_request_write_access");
    },
    BackButton: {
      isVisible: false,
      show: () => showBackButton(true),
      hide: () => showBackButton(false),
      onClick: (listener) => onEvent("backButtonClicked", listener),
      offClick: (listener) => offEvent("backButtonClicked", listener),
    },
    HapticFeedback: {
      impactOccurred: (style) => haptic({ type: "impact", impact_style: style }),
      notificationOccurred: (type) => haptic({ type: "notification", notification_type: type }),
      selectionChanged: () => haptic({ type: "selection_change" }),
    },
  };

  function setTheme(theme) {
    app.themeParams = theme;
    const red = Number.parseInt(theme.bg_color?.slice(1, 3) ?? "ff", 16);
    app.colorScheme = red < 128 ? "dark" : "light";
    setVariable("color-scheme", app.colorScheme);
    for (const [name, colour] of Object.entries(theme)) {
      setVariable(`theme-${name.replaceAll("_", "-")}`, colour);
    }
    emit("themeChanged");
  }

  function setInset(property, variable, event, inset) {
    app[property] = { ...noInset, ...inset };
    for (const [side, pixels] of Object.entries(app[property])) {
      setVariable(`${variable}-inset-${side}`, `${pixels}px`);
    }
    emit(event);
  }

  const handlers = {
    theme_changed: (data) => setTheme(data.theme_params),
    safe_area_changed: (inset) => setInset("safeAreaInset", "safe-area", "safeAreaChanged", inset),
    content_safe_area_changed: (inset) =>
      setInset("contentSafeAreaInset", "content-safe-area", "contentSafeAreaChanged", inset),
    back_button_pressed: () => emit("backButtonClicked"),
    write_access_requested: (data) => afterWriteAccess?.(data.status === "allowed"),
    visibility_changed(data) {
      app.isActive = data.is_visible;
      emit(app.isActive ? "activated" : "deactivated");
    },
  };
  const receiveEvent = (eventType, eventData) => handlers[eventType]?.(eventData);

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data !== "string") return;
    const { eventType, eventData } = JSON.parse(data);
    receiveEvent(eventType, eventData);
  });
  window.Telegram = { WebApp: app, WebView: { receiveEvent } };
  setTheme(JSON.parse(launch.get("tgWebAppThemeParams") ?? "{}"));
  setVariable("viewport-height", "100vh");
  setVariable("viewport-stable-height", "100vh");
  post("web_app_request_theme");
  post("web_app_request_safe_area");
  post("web_app_request_content_safe_area");
})();
