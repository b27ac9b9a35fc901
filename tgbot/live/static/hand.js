// The player's own cards, in reach of a thumb.

/** @import {Own} from "./protocol.js" */
import { makeCard, nameOf } from "./cards.js";
import { ask, byId, make, setVariables } from "./dom.js";

const HEADROOM = 26;
const NARROWEST_STRIP = 31;
const NEW_FOR_MS = 2000;

const hand = byId("hand");
/** By code and by which of its equals a card is, as in `7H 2`. @type {Map<string, HTMLElement>} */
let held = new Map();
/** @type {number | undefined} */
let turnOfLastTap;

/**
 * Returns the cards that have come, and where each one was that has gone.
 * @param {Own | undefined} own
 */
export function drawHand(own) {
  const before = held;
  const hadFocus = hand.contains(document.activeElement);
  const picked = (own?.picked ?? []).map((code, n) => `${code} ${own?.copies?.[n]}`);
  held = new Map();
  for (const [n, code] of (own?.hand ?? []).entries()) {
    const nth = n - (own?.hand.indexOf(code) ?? 0) + 1;
    const key = `${code} ${nth}`;
    const button = before.get(key) ?? make("button", "held", makeCard(code));
    const place = picked.indexOf(key);
    button.ariaLabel = nameOf(code);
    button.ariaPressed = place < 0 ? null : "true";
    button.ariaDisabled = place < 0 && own?.fitting?.includes(code) ? null : "true";
    // Tab stops at the cards that fit, and the arrow keys reach the rest.
    button.tabIndex = n === 0 || !button.ariaDisabled ? 0 : -1;
    button.dataset.code = code;
    button.dataset.mark = place >= 0 && picked.length > 1 ? String(place + 1) : "";
    button.onanimationend = () => button.classList.remove("refused");
    button.onclick = ({ detail }) => {
      // The second half of a double tap must not undo the first, or play the next turn.
      if (detail > 1 && (place >= 0 || own?.turn !== turnOfLastTap)) return;
      turnOfLastTap = own?.turn;
      if (place >= 0) return ask({ type: "back", keep: place });
      button.classList.add(button.ariaDisabled ? "refused" : "sent");
      ask({ type: "pick", card: code, nth, continues: picked.length > 0 });
    };
    held.set(key, button);
  }
  const gone = [...before].filter(([key]) => !held.has(key)).map(([, button]) => button);
  const left = gone.map((button) => (button.firstElementChild ?? button).getBoundingClientRect());
  for (const button of gone) button.remove();
  // Moving an element would restart its motion and lose its focus, so only new ones are put in.
  [...held.values()].forEach((button, n) => {
    if (hand.children[n] !== button) hand.insertBefore(button, hand.children[n] ?? null);
  });
  hand.hidden = !own;
  const isNewMove = own?.fitting && !hand.classList.contains("has-move");
  hand.classList.toggle("has-move", Boolean(own?.fitting));
  if (!own?.fitting) markHint([]);
  layOut();
  if (hadFocus && !hand.contains(document.activeElement)) focusHand();
  if (isNewMove) scrollToFitting();
  const came = [...held].filter(([key]) => !before.has(key)).map(([, button]) => button);
  for (const button of before.size ? came : []) {
    button.classList.add("new");
    setTimeout(() => button.classList.remove("new"), NEW_FOR_MS);
  }
  return { came, left };
}

function scrollToFitting() {
  const first = hand.querySelector("button:not([aria-disabled])");
  if (first) hand.scrollTop += first.getBoundingClientRect().y - hand.getBoundingClientRect().y - 20;
}

export function focusHand() {
  const buttons = [...held.values()];
  (buttons.find((button) => !button.ariaDisabled) ?? buttons[0])?.focus({ preventScroll: true });
}

/** The bot has answered every tap. */
export function settleHand() {
  for (const button of held.values()) button.classList.remove("sent");
}

/** @param {string[]} codes */
export function markHint(codes) {
  for (const button of held.values()) {
    button.classList.toggle("hinted", codes.includes(button.dataset.code ?? ""));
  }
}

/** One fan while every card keeps a strip that a finger can hit, and rows beyond that. */
function layOut() {
  const count = held.size;
  const room = hand.clientWidth - 32;
  const whole = Math.min(room / 3.9, Math.max(innerHeight * 0.112, 58), 112);
  const fitting = (/** @type {number} */ width) => Math.floor((room - width) / NARROWEST_STRIP) + 1;
  const width = count > 2 * fitting(whole) ? Math.max(whole * 0.6, 54) : whole;
  const rows = Math.max(1, Math.ceil(count / fitting(width)));
  const perRow = Math.ceil(count / rows);
  const step = Math.min(width + 4, (room - width) / Math.max(1, perRow - 1));
  const drop = Math.min(Math.max(width * 0.7, 40), 54);
  const height = HEADROOM + (rows - 1) * drop + width * 1.5 + 8;
  setVariables(hand, { width: `${width}px`, height: `${height}px` });
  hand.classList.toggle("crowded", step < width * 0.56 || rows > 1);
  hand.classList.toggle("rows", rows > 1);
  hand.classList.toggle("scrolls", hand.clientHeight < height - 4);
  [...held.values()].forEach((button, n) => {
    const row = Math.floor(n / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const fromMiddle = ((n % perRow) - (inRow - 1) / 2) * step;
    const bend = rows > 1 ? 0 : fromMiddle / room;
    // A button is only the part of its card that shows, so that its middle is never covered.
    setVariables(button, {
      x: `${hand.clientWidth / 2 + fromMiddle - width / 2}px`,
      y: `${HEADROOM + row * drop + bend * bend * 44}px`,
      turn: `${bend * 12}deg`,
      strip: `${Math.min(width, n % perRow === inRow - 1 ? width : step)}px`,
      tall: `${row === rows - 1 ? width * 1.5 : drop}px`,
    });
  });
}

hand.onkeydown = (event) => {
  const buttons = [...held.values()];
  const at = buttons.findIndex((button) => button === document.activeElement);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons.at(to % buttons.length)?.focus();
};
addEventListener("resize", layOut);
