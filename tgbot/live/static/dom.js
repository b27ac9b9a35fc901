// Building elements. Every text goes in as text, never as markup.

/** @import {Button, Request, Rich} from "./protocol.js" */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** The page's own labels, in the player's language. @type {Record<string, string>} */
export const labels = {};

/** The address of each suit's picture, by its emoji. @type {Map<string, string>} */
export const suitSigns = new Map();

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Rebuilds the children only if `data` has changed, which keeps focus and spares screen readers.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function fill(element, data, build) {
  const key = JSON.stringify(data ?? null);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...build());
  return true;
}

/** @param {Element} element @param {string} [text] */
export function write(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} element @param {Record<string, string | number>} values */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** @param {string} text */
export function withSuits(text) {
  return text.split(/(\p{Extended_Pictographic}\uFE0F?)/u).map((part) => {
    const picture = suitSigns.get(part);
    if (!picture) return part;
    const sign = make("span", "suit-sign", part);
    setVariables(sign, { sign: `url("${picture}")` });
    return sign;
  });
}

/** A sentence that may speak of cards. @param {Element} element @param {string} [text] */
export function tell(element, text = "") {
  fill(element, text, () => (text ? [make("span", "", ...withSuits(text))] : []));
}

/** @param {Rich} runs @returns {(Node | string)[]} */
export function rich(runs = []) {
  return runs.flatMap(([style, content]) => {
    if (typeof content === "number") {
      const dateStyle = style === "date" ? "medium" : undefined;
      const { lang } = document.documentElement;
      return new Date(content).toLocaleString(lang, { dateStyle, timeStyle: "short" });
    }
    const isStyled = style === "b" || style === "i" || style === "code";
    return isStyled ? make(style, "", ...withSuits(content)) : withSuits(content);
  });
}

/** Tells `main.js` what the player wants. @param {Request} request */
export function ask(request) {
  document.dispatchEvent(new CustomEvent("request", { detail: request }));
}

/** @param {Button} button */
export function makeButton({ label, style, send, across }) {
  const element = make("button", `button ${style ?? ""}`, label);
  if (across) setVariables(element, { across });
  element.onclick = () => ask(send);
  return element;
}

/** @type {string | null | undefined} */
let lastTapped;

// Pass appears where Draw was, and Leave where Join was: a double tap must not reach what is new.
// Neighbouring cards are picked in quick succession, so the hand has a rule of its own.
addEventListener(
  "click",
  (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const name = button?.closest("#hand") ? "hand" : (button?.ariaLabel ?? button?.textContent);
    if (event.detail > 1 && name !== lastTapped) event.stopPropagation();
    else lastTapped = name;
  },
  { capture: true },
);

/** A setting of this device. A frame may be denied storage, and then it lasts for one visit. */
export class Switch {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    try {
      this.isOn = localStorage.getItem(name) === "true";
    } catch {
      this.isOn = false;
    }
  }

  toggle() {
    this.isOn = !this.isOn;
    try {
      localStorage.setItem(this.name, String(this.isOn));
    } catch {
      // It still holds until the page is closed.
    }
    return this.isOn;
  }
}
