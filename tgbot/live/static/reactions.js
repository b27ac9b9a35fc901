// The tray of reactions, and the bubbles in which they arrive.

/** @import {Reaction, Words} from "./protocol.js" */
import { Switch, ask, byId, labels, make } from "./dom.js";
import { bubble } from "./motion.js";

const muted = new Switch("mute reactions");
const tray = byId("tray");
const opener = byId("react");

/** @param {Words["reactions"]} reactions */
export function fillTray(reactions) {
  const buttons = reactions.map(([sign, name], reaction) => {
    const button = make("button", "sign", sign);
    button.ariaLabel = name;
    button.onclick = () => {
      ask({ type: "react", reaction });
      showTray(false);
      opener.focus();
    };
    return button;
  });
  const mute = make("button", "mute", labels.mute ?? "");
  mute.ariaPressed = String(muted.isOn);
  mute.onclick = () => (mute.ariaPressed = String(muted.toggle()));
  tray.replaceChildren(...buttons, mute);
}

/** @param {Reaction} reaction @param {number | undefined} ownSeat */
export function showReaction({ seat, sign }, ownSeat) {
  if (!muted.isOn || seat === ownSeat) bubble(seat, sign, "reaction");
}

/** @param {boolean} isOpen */
function showTray(isOpen) {
  tray.hidden = !isOpen;
  opener.ariaExpanded = String(isOpen);
}

opener.onclick = () => showTray(Boolean(tray.hidden));
addEventListener("keydown", ({ key }) => key === "Escape" && showTray(false));
addEventListener("pointerdown", (event) => {
  if (!event.composedPath().some((each) => each === tray || each === opener)) showTray(false);
});
