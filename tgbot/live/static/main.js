// Joins the socket to the table.

/** @import {Done, Message, Request, View, Words} from "./protocol.js" */
import { usePack } from "./cards.js";
import { byId, labels, withSuits, write } from "./dom.js";
import { drawPlaces } from "./entries.js";
import { signal } from "./feedback.js";
import { drawHall } from "./hall.js";
import { markHint, settleHand } from "./hand.js";
import { Link } from "./link.js";
import { closeSheet, openSheet, toast } from "./panels.js";
import { fillTray, showReaction } from "./reactions.js";
import { drawReplay, settleReplay } from "./replay.js";
import { drawTable } from "./table.js";
import { openLink, share } from "./telegram.js";
import { arrive, updateBackButton } from "./trail.js";

/** @type {View | undefined} */
let view;

const link = new Link(receive, (isOffline) => {
  write(byId("offline"), isOffline ? labels.offline : "");
});

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "words":
      return learn(message);
    case "view":
      return show(message);
    case "done":
      return confirm(message);
    case "places":
      return drawPlaces(message);
    case "news":
      return toast(message.text);
    case "reaction":
      return showReaction(message, view?.seat);
    case "refused":
      return message.retry ? toast(message.text) : showNotice(message.text);
  }
}

/** @param {Words} words */
function learn(words) {
  document.documentElement.lang = words.language;
  Object.assign(labels, words.labels);
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = labels[element.getAttribute("data-label") ?? ""] ?? "";
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
  fillTray(words.reactions);
  if (words.pack) usePack(words.pack);
}

/** @param {View} next */
function show(next) {
  // A new socket tells of the player's places only if they have any.
  if (next.n <= 1) drawPlaces({ entries: [], now: next.now });
  const isElsewhere = arrive(next.start);
  if (isElsewhere) closeSheet();
  drawTable(next, view);
  drawHall(next);
  drawReplay(next, view);
  if (isElsewhere) {
    byId("lists").scrollTop = 0;
    if (view) byId(next.hall ? "hall-title" : "title").focus();
  }
  view = next;
}

/** @param {string} text */
function showNotice(text) {
  write(byId("offline"));
  byId("room-home").hidden = true;
  const panel = { kind: "notice", title: text, text: [], buttons: [] };
  show({ type: "view", n: 0, now: 0, table: null, panel });
}

/** @param {Done} done */
function confirm({ text, sheet, cards }) {
  if (!link.isBusy) {
    settleHand();
    settleReplay();
    byId("near").ariaBusy = null;
  }
  if (text) toast(...withSuits(text));
  if (sheet) openSheet(sheet);
  if (sheet) updateBackButton();
  if (cards) markHint(cards);
}

document.addEventListener("request", (event) => {
  const request = /** @type {CustomEvent<Request>} */ (event).detail;
  closeSheet();
  if (request.type === "link") return openLink(String(request.url));
  if (request.type === "share") return share(String(request.query));
  toast();
  if (!view?.replay) markHint([]);
  signal("tap");
  byId("near").ariaBusy = "true";
  link.request({ ...request, match: view?.table?.id, turn: view?.own?.turn });
});
