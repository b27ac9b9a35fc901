// The players, and the clock that runs down around the one to move.

/** @import {Clock, Seat, View} from "./protocol.js" */
import { makeTile } from "./cards.js";
import { byId, fill, make, setVariables, write } from "./dom.js";
import { signal } from "./feedback.js";

const MOST_BACKS = 7;
const HURRY_MS = 10_000;

/** @type {HTMLElement[]} */
let elements = [];
/** @type {{clock: Clock, seat: HTMLElement, isOwn: boolean, skew: number} | undefined} */
let running;
let wasHurried = false;

/** @param {number | undefined} number */
export const seatElement = (number) => elements[number ?? -1];

/** Rivals sit in the order of their seats, from the player's left round to their right. @param {View} view */
export function drawSeats(view) {
  const seats = view.table?.seats ?? [];
  const game = view.table?.game;
  const own = view.own || (game && !view.panel) ? view.seat : undefined;
  const list = byId("seats");
  fill(list, [view.table?.id, seats.length, own], () => {
    elements = seats.map(() => make("li", "seat"));
    const near = seatElement(own);
    byId("own-seat").replaceChildren(...(near ? [near] : []));
    return own === undefined ? elements : [...elements.slice(own + 1), ...elements.slice(0, own)];
  });
  list.classList.toggle("lobby", !game);
  byId("room").classList.toggle("open", seats.some((seat) => seat.open));
  fitSeats();
  elements.forEach((element, number) => {
    const seat = /** @type {Seat} */ (seats[number]);
    element.ariaCurrent = String(number === game?.mover);
    element.classList.toggle("out", Boolean(seat.out));
    element.classList.toggle("called", Boolean(seat.called));
    element.classList.remove("hurry");
    setVariables(element, { hue: (number * 137 + 205) % 360, left: 1 });
    fill(element, seat, () => parts(seat, number === own));
  });
  const seat = seatElement(game?.mover);
  const skew = view.now - Date.now();
  running = game?.clock && seat && { clock: game.clock, seat, isOwn: game.mover === own, skew };
  tick();
}

/** Seats shrink where they lack room, and then take a second row. */
function fitSeats() {
  const list = byId("seats");
  const count = list.childElementCount;
  const each = list.clientWidth / count;
  list.classList.toggle("many", each < (list.classList.contains("lobby") ? 44 : 76));
  setVariables(list, { across: each < 52 ? Math.ceil(count / 2) : count });
}

/** @param {Seat} seat @param {boolean} isOwn */
function parts(seat, isOwn) {
  const initial = [...seat.name][0] ?? "";
  const avatar = make("span", "avatar", make("span", "face", seat.out ?? initial.toUpperCase()));
  const backs = Array.from({ length: Math.min(seat.count ?? 0, MOST_BACKS) }, (_, n) => {
    const back = make("i");
    setVariables(back, { n: n - (Math.min(seat.count ?? 0, MOST_BACKS) - 1) / 2 });
    return back;
  });
  const count = make("span", seat.count === 1 ? "count last" : "count", String(seat.count ?? ""));
  const figure = make("span", "figure", make("span", "backs", ...backs), avatar, count);
  figure.setAttribute("aria-hidden", "true");
  const name = make("span", "name", make("bdi", "", seat.name.replace(/^🤖 /u, "")));
  if (seat.rating !== undefined) name.append(make("small", "", ` ${seat.rating}`));
  const spoken = make("span", "spoken", [seat.out, seat.holds].filter(Boolean).join(" "));
  const open = make("span", "tiles", ...(isOwn ? [] : (seat.open ?? []).map(makeTile)));
  return [figure, name, spoken, make("span", "note", seat.note ?? ""), open];
}

function tick() {
  const timer = byId("seconds");
  if (!running) return write(timer);
  const { clock, seat, isOwn, skew } = running;
  const spent = clock.since === null ? 0 : Math.max(0, Date.now() + skew - clock.since);
  const left = Math.max(0, clock.left - spent);
  const isHurried = left <= Math.min(HURRY_MS, clock.length / 3);
  setVariables(seat, { left: (left / clock.length).toFixed(3) });
  seat.classList.toggle("hurry", isHurried);
  timer.classList.toggle("hurry", isHurried);
  write(timer, isOwn ? duration(Math.ceil(left / 1000)) : "");
  if (isOwn && isHurried && !wasHurried) signal("hurry");
  wasHurried = isOwn && isHurried;
}

/** @param {number} seconds */
function duration(seconds) {
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  if (seconds >= 3600) parts.unshift(Math.floor(seconds / 3600));
  return parts.map((part, n) => String(part).padStart(n ? 2 : 1, "0")).join(":");
}

setInterval(tick, 200);
addEventListener("resize", fitSeats);
