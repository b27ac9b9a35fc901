// The screens without a table: home, and a tournament's standings.

/** @import {View} from "./protocol.js" */
import { byId, make, write } from "./dom.js";
import { fillList, makeEntry } from "./entries.js";

/** The player's places go with them from screen to screen. @param {View} view */
export function drawHall({ hall, start }) {
  const slot = byId(hall ? "hall-places" : "room-places");
  if (!slot.contains(byId("places"))) slot.append(byId("places"));
  byId("hall").hidden = !hall;
  if (!hall) return;
  byId("room").hidden = byId("loading").hidden = true;
  byId("hall-home").hidden = start === "home";
  write(byId("hall-title"), hall.title);
  fillList(byId("sections"), hall.sections, () =>
    hall.sections.map(({ heading, entries }) =>
      make("section", "", ...(heading ? [make("h2", "", heading)] : []), ...entries.map(makeEntry)),
    ),
  );
}
