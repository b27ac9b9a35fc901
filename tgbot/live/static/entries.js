// The entries of a list, and the player's own: where they are, and what waits for their answer.

/** @import {Entry, Places} from "./protocol.js" */
import { ask, byId, fill, make, makeButton, rich, write } from "./dom.js";
import { signal } from "./feedback.js";

const places = byId("places");
let skew = 0;
let urgentCount = 0;

/** @param {Entry} entry */
export function makeEntry({ title, text, buttons, until, urgent }) {
  const heading = make("h3", "", make("span", "", title));
  if (until) {
    const timer = make("span", "timer");
    timer.setAttribute("role", "timer");
    timer.ariaLive = "off";
    timer.dataset.until = String(until);
    heading.append(timer);
  }
  const actions = buttons.map((button) => {
    const element = makeButton(button);
    // Another button takes this one's place, which the second half of a double tap must not reach.
    element.onclick = ({ detail }) => detail < 2 && ask(button.send);
    return element;
  });
  const words = make("div", "about", heading, make("p", "", ...rich(text)));
  const element = make("div", "entry", words, make("div", "actions", ...actions));
  element.classList.toggle("urgent", Boolean(urgent));
  element.classList.toggle("brief", buttons.length === 1 && (words.textContent ?? "").length < 160);
  element.setAttribute("role", "group");
  element.ariaLabel = title;
  return element;
}

/**
 * Like `fill`, but the focus stays on the button of the same name, or else in the list.
 * @param {HTMLElement} list
 * @param {unknown} data
 * @param {() => Node[]} build
 */
export function fillList(list, data, build) {
  const focused = list.contains(document.activeElement) ? document.activeElement : null;
  const keyOf = (/** @type {Element} */ it) => `${it.closest(".entry")?.ariaLabel} ${it.textContent}`;
  if (!fill(list, data, build) || !focused) return;
  const buttons = [...list.querySelectorAll("button")];
  (buttons.find((it) => keyOf(it) === keyOf(focused)) ?? buttons[0])?.focus({ preventScroll: true });
}

/** @param {Pick<Places, "entries" | "now">} message */
export function drawPlaces({ entries, now }) {
  skew = now - Date.now();
  fillList(places, entries, () => entries.map(makeEntry));
  const before = urgentCount;
  urgentCount = entries.filter((entry) => entry.urgent).length;
  if (urgentCount > before) signal("turn");
  tick();
}

function tick() {
  for (const timer of places.querySelectorAll("[data-until]")) {
    const left = Number(timer.getAttribute("data-until")) - Date.now() - skew;
    const seconds = Math.max(0, Math.ceil(left / 1000));
    write(timer, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}

setInterval(tick, 250);
