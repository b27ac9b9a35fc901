// The screens that the player has come through, which Telegram's back button retraces.

import { ask, byId } from "./dom.js";
import { closeSheet } from "./panels.js";
import { since } from "./telegram.js";

const HOME = "home";
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** Start parameters. The last is that of the present screen. @type {string[]} */
let trail = [];

/** Returns whether it is another screen. @param {string | undefined} start */
export function arrive(start) {
  if (start === undefined || start === trail.at(-1)) return false;
  // The next game takes the place of the last.
  if (isTable(start) && isTable(trail.at(-1))) trail.pop();
  const known = trail.indexOf(start);
  trail = start === HOME ? [HOME] : known < 0 ? [...trail, start] : trail.slice(0, known + 1);
  updateBackButton();
  return true;
}

/** Where there is no way back, Telegram shows its own button that closes the page. */
export function updateBackButton() {
  const button = since("6.1")?.BackButton;
  if (sheet.open || trail.length > 1) button?.show();
  else button?.hide();
}

/** @param {string | undefined} start */
const isTable = (start) => start?.startsWith("m");

sheet.addEventListener("close", updateBackButton);
since("6.1")?.BackButton.onClick(() =>
  sheet.open ? closeSheet() : ask({ type: "go", start: trail.at(-2) ?? HOME }),
);
for (const id of ["room-home", "hall-home"]) byId(id).onclick = () => ask({ type: "go", start: HOME });
