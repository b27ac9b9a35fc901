// Draws a table from a view alone.

/** @import {View} from "./protocol.js" */
import { drawCentre } from "./centre.js";
import { drawControls } from "./controls.js";
import { byId, fill, rich, write } from "./dom.js";
import { signal } from "./feedback.js";
import { drawHand } from "./hand.js";
import { animate, celebrate } from "./motion.js";
import { closeSheet, drawPanel, toast } from "./panels.js";
import { drawSeats } from "./seats.js";

/** @param {View} view @param {View} [last] What the page showed until now. */
export function drawTable(view, last) {
  const { table, own, panel } = view;
  const game = table?.game;
  const before = last?.table?.id === table?.id ? last : undefined;
  byId("loading").hidden = true;
  byId("room").hidden = false;
  byId("room").classList.toggle("watching", view.seat === undefined);
  if (!before || game?.events.some(({ kind }) => kind === "deal")) drawHand(undefined);
  if (!before || (before.own && !own)) closeSheet();

  write(byId("title"), table?.title);
  fill(byId("progress"), game?.progress, () => rich(game?.progress));
  drawControls(view);
  const isNewPanel = drawPanel(panel);
  drawSeats(view);
  const { came, left } = drawHand(own);
  const laid = drawCentre(game);
  if (!table || !game) return;

  const { events } = game;
  const ownSeat = own || before?.own ? view.seat : undefined;
  const moves = before || events.length > 0;
  if (moves) animate({ events, ownSeat, seats: table.seats.length, laid, came, left });
  if (game.news?.length) toast(...rich(game.news));
  if (before && isNewPanel && panel?.won) celebrate();
  if (own?.fitting && !before?.own?.fitting) signal("turn", 200);
}
