// Words over the table: a lobby or an ending in place of the hand, a sheet, and a toast.

/** @import {Panel} from "./protocol.js" */
import { byId, fill, labels, make, makeButton, rich, setVariables } from "./dom.js";
import { backToChat, canShare } from "./telegram.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
let toastTimer = 0;

/** Returns whether it has changed. @param {Panel | undefined} panel */
export function drawPanel(panel) {
  const element = byId("panel");
  element.className = panel?.kind ?? "";
  return fill(element, panel, () => {
    if (!panel) return [];
    const isLast = panel.kind === "ending" || panel.kind === "notice";
    return parts(panel, isLast && labels.chat ? [plainButton(labels.chat, backToChat)] : []);
  });
}

/** @param {Panel} panel */
export function openSheet(panel) {
  sheet.className = panel.kind;
  sheet.replaceChildren(...parts(panel, [plainButton(labels.back ?? "", closeSheet)]));
  sheet.ariaLabel = panel.kind === "options" ? String(panel.text[0]?.[1]) : (labels[panel.kind === "rules" ? "rules" : "resign"] ?? null);
  if (!sheet.open) sheet.showModal();
  document.body.dataset.sheet = panel.kind;
}

export function closeSheet() {
  sheet.close();
}

/** It stays for as long as it takes to read. @param {(Node | string)[]} content */
export function toast(...content) {
  const element = byId("toast");
  element.replaceChildren(...content);
  setVariables(element, { above: `${Math.min(byId("near").offsetHeight, innerHeight / 2) + 8}px` });
  clearTimeout(toastTimer);
  const length = element.textContent?.length ?? 0;
  toastTimer = setTimeout(() => element.replaceChildren(), 1800 + 45 * length);
}

/** @param {Panel} panel @param {HTMLElement[]} last */
function parts({ title, places, text, buttons }, last) {
  const rows = (places ?? []).map(({ name, facts, own }) =>
    make("li", own ? "own" : "", make("span", "name", name), ...facts.map(makeFact)),
  );
  const words = make("div", "words", make("ol", "places", ...rows), make("p", "", ...rich(text)));
  if (title) words.prepend(make("h2", "", title));
  words.tabIndex = 0;
  const usable = buttons.filter(({ send }) => canShare || send.type !== "share");
  return [words, make("div", "actions", ...usable.map(makeButton), ...last)];
}

/** @param {string} fact */
function makeFact(fact) {
  const trend = /\(\+[1-9]/u.test(fact) ? "up" : fact.includes("(−") ? "down" : "";
  return make("span", `fact ${trend}`, ` ${fact}`);
}

/** @param {string} label @param {() => void} action */
function plainButton(label, action) {
  const button = make("button", "button", label);
  button.onclick = action;
  return button;
}

// A tap on the backdrop has the dialog itself as its target.
sheet.onclick = ({ target }) => target === sheet && closeSheet();
sheet.onclose = () => {
  if (sheet.open) return;
  delete document.body.dataset.sheet;
};
