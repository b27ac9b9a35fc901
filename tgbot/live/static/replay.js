// The controls of a replay: buttons, keys, and a slider under the chart of the player's chances.

/** @import {Replay, Review, View} from "./protocol.js" */
import { ask, byId, fill, make, rich, setVariables, write } from "./dom.js";
import { markHint } from "./hand.js";

// A slider that is dragged must stay under the socket's limit on messages.
const PAUSE_MS = 70;

const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const deals = /** @type {HTMLSelectElement} */ (byId("deals"));

/** @type {Replay | undefined} */
let shown;
/** Where the player has asked to be, until the bot shows it. @type {{deal: number, step: number} | undefined} */
let wanted;
let isAsking = false;
let askedAt = 0;

/** @param {View} view @param {View | undefined} last */
export function drawReplay({ replay, status, start, n }, last) {
  byId("replay").hidden = !replay;
  byId("room").classList.toggle("replaying", Boolean(replay));
  const before = start === last?.start ? shown : undefined;
  shown = replay;
  if (!replay || !before) wanted = undefined;
  if (!replay) return;
  // A new socket starts at the deal, so the page asks for its place again.
  if (n === 1 && before && !wanted) go(before.deal, before.step);

  const { deal, step, moves, review } = replay;
  fill(deals, replay.deals, () => replay.deals.map((name) => make("option", "", name)));
  deals.hidden = replay.deals.length < 2;
  slider.max = String(moves);
  slider.ariaValueText = status ?? null;
  if (!wanted) [deals.selectedIndex, slider.value] = [deal, String(step)];
  byId("earlier").ariaDisabled = String(deal === 0 && step === 0);
  byId("later").ariaDisabled = String(deal === replay.deals.length - 1 && step === moves);
  byId("review").hidden = byId("chart").hidden = !review;
  if (review) drawReview(review, replay);
}

/** The bot has answered every request. */
export function settleReplay() {
  isAsking = false;
  if (!wanted || !shown) return;
  const isThere = wanted.deal === shown.deal && Math.min(wanted.step, shown.moves) === shown.step;
  if (isThere) {
    wanted = undefined;
    [deals.selectedIndex, slider.value] = [shown.deal, String(shown.step)];
  } else {
    go(wanted.deal, wanted.step);
  }
}

/** @param {Review} review @param {Replay} replay */
function drawReview({ heading, curve = [], moments = [], text, better = [] }, { deal, step, moves }) {
  const chance = (curve.filter(([at]) => at <= step).at(-1) ?? curve[0])?.[1];
  write(byId("chance"), chance === undefined ? "" : `${heading}: ${Math.round(chance * 100)}%`);
  fill(byId("advice"), text, () => rich(text));
  markHint(better);
  fill(byId("moments"), [deal, moments], () =>
    moments.map(([at, name]) => {
      const button = make("button", "button", `❓ ${name}`);
      button.onclick = () => go(deal, at);
      return button;
    }),
  );
  const points = curve.map(([at, value]) => `${(100 * at) / moves},${100 - 100 * value}`);
  const [first, final] = [curve[0], curve.at(-1)].map((point) => 100 - 100 * (point?.[1] ?? 0));
  const line = `0,${first} ${points.join(" ")} 100,${final}`;
  byId("curve").setAttribute("points", curve.length ? `-5,105 -5,${first} ${line} 105,${final} 105,105` : "");
  setVariables(byId("chart"), { at: step / (moves || 1) });
}

/** One request is on its way at a time, and the newest wish follows it. @param {number} deal @param {number} step */
function go(deal, step) {
  wanted = { deal, step };
  if (isAsking) return;
  isAsking = true;
  const send = () => {
    askedAt = performance.now();
    if (wanted) ask({ type: "step", ...wanted });
    else isAsking = false;
  };
  setTimeout(send, askedAt + PAUSE_MS - performance.now());
}

/** Past either end of a deal it goes on to the next. @param {number} by */
function move(by) {
  if (!shown) return;
  const { deal, step } = wanted?.deal === shown.deal ? wanted : shown;
  const to = Math.min(step, shown.moves) + by;
  if (to >= 0 && to <= shown.moves) go(deal, to);
  else if (shown.deals[deal + by] !== undefined) go(deal + by, by > 0 ? 0 : Number.MAX_SAFE_INTEGER);
}

byId("earlier").onclick = () => move(-1);
byId("later").onclick = () => move(1);
slider.oninput = () => shown && go(shown.deal, slider.valueAsNumber);
deals.onchange = () => go(deals.selectedIndex, 0);
document.addEventListener("keydown", (event) => {
  const hasOwnKeys = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (!shown || hasOwnKeys || event.defaultPrevented) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") move(event.key === "ArrowLeft" ? -1 : 1);
  else if (event.key === "Home" || event.key === "End") go(shown.deal, event.key === "Home" ? 0 : shown.moves);
});
