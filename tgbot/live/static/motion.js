// Motion is laid over a table that already shows the new view, so it never holds up a tap.

/** @import {Motion} from "./protocol.js" */
import { byId, labels, make, setVariables } from "./dom.js";
import { signal } from "./feedback.js";
import { seatElement } from "./seats.js";

const FLIGHT_MS = 340;
const STAGGER_MS = 70;
const MOST_IN_FLIGHT = 8;
const EASING = "cubic-bezier(.2, .7, .25, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Changes
 * @property {Motion[]} events
 * @property {number | undefined} ownSeat Of a player whose hand is drawn.
 * @property {number} seats
 * @property {HTMLElement[]} laid The cards that are new on the pile.
 * @property {HTMLElement[]} came The cards that are new in the hand.
 * @property {DOMRect[]} left Where the cards were that have left the hand.
 */

/** @param {Changes} changes */
export function animate({ events, ownSeat, seats, laid, came, left }) {
  const stock = byId("stock").getBoundingClientRect();
  const played = events.reduce((sum, e) => sum + (e.kind === "play" ? (e.count ?? 0) : 0), 0);
  // Counted from the top, since the pile shows only its last few cards.
  let toLay = played;
  let delay = 0;
  let ownDelay = 0;
  for (const { kind, seat, count = 0, call } of events) {
    const isOwn = seat === ownSeat;
    if (kind === "deal") {
      deal(stock, seats, ownSeat, delay);
      arrive(laid.at(-1), stock, delay + 5 * STAGGER_MS);
      [ownDelay, toLay] = [delay, 0];
    } else if (kind === "play") {
      for (let n = 0; n < count; n++, toLay--) {
        const from = (isOwn && left[n]) || placeOf(seat);
        if (toLay > 0) arrive(laid.at(-toLay), from, delay + n * STAGGER_MS);
      }
      signal("card", delay + FLIGHT_MS / 2);
    } else if (kind === "draw" || kind === "caught") {
      if (isOwn) ownDelay = delay;
      else give(stock, seat, count, delay);
      if (count > 1 || kind === "caught") bubble(seat, `+${count}`, "penalty", delay);
      signal(isOwn && count > 1 ? "penalty" : "card", delay);
    } else if (kind === "skip") {
      bubble(seat, "⏭", "reaction", delay);
    } else if (kind === "shuffle") {
      const pile = byId("pile").getBoundingClientRect();
      for (let n = 0; n < 4; n++) fly(pile, stock, delay + n * STAGGER_MS);
    }
    if (call || kind === "call") {
      bubble(seat, labels.makao ?? "", "call", delay);
      signal("call", delay);
    }
    delay += FLIGHT_MS * 0.7;
  }
  const gap = Math.min(STAGGER_MS, 500 / came.length);
  came.forEach((button, n) => arrive(button.firstElementChild, stock, ownDelay + n * gap));
}

/**
 * @param {number | undefined} seat
 * @param {string} text
 * @param {string} kind
 */
export function bubble(seat, text, kind, delay = 0) {
  const place = placeOf(seat);
  if (!place) return;
  const element = make("span", `bubble ${kind}`, text);
  byId("air").append(element);
  const margin = element.offsetWidth / 2 + 4;
  const x = Math.min(Math.max(place.x + place.width / 2, margin), innerWidth - margin);
  setVariables(element, { x: `${x}px`, y: `${place.y}px`, delay: `${delay}ms` });
  setTimeout(() => element.remove(), delay + 2200);
}

export function celebrate() {
  signal("win", FLIGHT_MS);
  if (stillness.matches) return;
  for (let n = 0; n < 40; n++) {
    const flake = make("i", "confetti");
    const x = Math.random() * innerWidth;
    setVariables(flake, { hue: n * 47 });
    const end = `translate(${x + Math.random() * 160 - 80}px, ${innerHeight}px) rotate(${n * 40}deg)`;
    const frames = { transform: [`translate(${x}px, -20px) rotate(0deg)`, end] };
    const timing = { duration: 1400 + Math.random() * 1200, delay: FLIGHT_MS + n * 15 };
    byId("air").append(flake);
    flake.animate(frames, { ...timing, easing: "ease-in" }).onfinish = () => flake.remove();
  }
}

/** @param {number | undefined} seat */
function placeOf(seat) {
  return seatElement(seat)?.querySelector(".avatar")?.getBoundingClientRect();
}

/** @param {DOMRect} stock @param {number} seats @param {number | undefined} own @param {number} delay */
function deal(stock, seats, own, delay) {
  for (let seat = 0; seat < seats; seat++) {
    if (seat !== own) give(stock, seat, seats > 6 ? 2 : 5, delay + (seat * STAGGER_MS) / 2);
  }
  signal("deal", delay);
}

/** @param {DOMRect} stock @param {number | undefined} seat @param {number} count @param {number} delay */
function give(stock, seat, count, delay) {
  const place = placeOf(seat);
  for (let n = 0; place && n < Math.min(count, MOST_IN_FLIGHT); n++) {
    fly(stock, place, delay + n * STAGGER_MS);
  }
}

/** A card, face down, that is gone when it lands. @param {DOMRect} from @param {DOMRect} to @param {number} delay */
function fly(from, to, delay) {
  if (stillness.matches || document.hidden) return;
  const card = make("i", "flying");
  setVariables(card, { width: `${from.width}px`, x: `${from.x}px`, y: `${from.y}px` });
  byId("air").append(card);
  const frames = [{ opacity: 1 }, { opacity: 1, offset: 0.9 }, { ...shift(from, to), opacity: 0 }];
  const timing = { duration: FLIGHT_MS * 1.4, delay, easing: EASING };
  card.animate(frames, timing).onfinish = () => card.remove();
}

/**
 * A card that is already in its place comes there from `from`.
 * @param {Element | null | undefined} card
 * @param {DOMRect | undefined} from
 * @param {number} delay
 */
function arrive(card, from, delay) {
  if (!card || !from || stillness.matches || document.hidden) return;
  const start = { ...shift(card.getBoundingClientRect(), from), opacity: delay ? 0 : 1 };
  const frames = [start, { opacity: 1, offset: 0.05 }, { translate: "0 0", scale: 1, opacity: 1 }];
  card.animate(frames, { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" });
}

/** What puts something that is at `here` over `there`. @param {DOMRect} here @param {DOMRect} there */
function shift(here, there) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return { translate: `${x}px ${y}px`, scale: Math.min(there.width / here.width, 1.3) };
}
