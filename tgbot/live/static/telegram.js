// Telegram's client around the page: the launch data, the theme, and whether we are in sight.

/**
 * @typedef {object} WebApp
 * @property {string} initData
 * @property {{start_param?: string}} initDataUnsafe
 * @property {string} colorScheme
 * @property {boolean} [isActive]
 * @property {(version: string) => boolean} isVersionAtLeast
 * @property {(event: string, listener: () => void) => void} onEvent
 * @property {() => void} ready
 * @property {() => void} expand
 * @property {() => void} close
 * @property {(url: string) => void} openTelegramLink
 * @property {(query: string, chatTypes: string[]) => void} switchInlineQuery
 * @property {() => void} disableVerticalSwipes
 * @property {(colour: string) => void} setHeaderColor
 * @property {(colour: string) => void} setBackgroundColor
 * @property {{show(): void, hide(): void, onClick(listener: () => void): void}} BackButton
 * @property {{impactOccurred(style: string): void, notificationOccurred(type: string): void}} HapticFeedback
 */

const app = /** @type {{Telegram?: {WebApp: WebApp}}} */ (/** @type {unknown} */ (window)).Telegram
  ?.WebApp;

/** Older clients throw on what they lack. @param {string} version */
export const since = (version) => (app?.isVersionAtLeast(version) ? app : undefined);

export const launch = app?.initData ?? "";

export const startParameter =
  new URLSearchParams(location.search).get("tgWebAppStartParam") ??
  app?.initDataUnsafe.start_param ??
  "";

/** Android keeps a minimised page running, and only Telegram knows that it is out of sight. */
export const isVisible = () => document.visibilityState === "visible" && app?.isActive !== false;

/** @param {() => void} listener */
export function onVisibility(listener) {
  document.addEventListener("visibilitychange", listener);
  app?.onEvent("activated", listener);
  app?.onEvent("deactivated", listener);
}

/** @param {string} url */
export const openLink = (url) => app?.openTelegramLink(url);

/** Telegram says at the launch whether the bot has inline mode, and throws without it. */
export const canShare =
  Boolean(since("6.7")) && new URLSearchParams(location.hash.slice(1)).has("tgWebAppBotInline");

/** Telegram asks for a chat, and types the query there. @param {string} query */
export const share = (query) => app?.switchInlineQuery(query, ["users", "groups", "channels"]);

export const backToChat = () => app?.close();

function followTheme() {
  const root = document.documentElement;
  root.dataset.theme = app?.colorScheme;
  const edge = getComputedStyle(root).getPropertyValue("--felt-edge").trim();
  since("6.9")?.setHeaderColor(edge);
  since("6.1")?.setBackgroundColor(edge);
}

followTheme();
app?.onEvent("themeChanged", followTheme);
app?.ready();
app?.expand();
since("7.7")?.disableVerticalSwipes();
