// The middle of the table: the stock, the pile, and what is pending.

/** @import {Game} from "./protocol.js" */
import { makeCard, makeTile, nameOf, picture } from "./cards.js";
import { byId, fill, labels, setVariables, tell, write } from "./dom.js";

const cloth = byId("cloth");
new ResizeObserver(fitCloth).observe(cloth);
/** @type {Map<string, HTMLElement>} */
let lying = new Map();

/** Returns the cards that are new on the pile, bottom first. @param {Game | undefined} game */
export function drawCentre(game) {
  byId("centre").hidden = !game;
  if (!game) return [];
  write(byId("stock-size"), String(game.stock));
  byId("stock").classList.toggle("empty", game.stock === 0);
  byId("direction").dataset.way = String(game.direction ?? 0);
  tell(byId("line"), game.line);
  tell(byId("story"), game.story);
  fill(byId("token"), game.token, () => (game.token ? [picture(game.token)] : []));
  fill(byId("open-stock"), game.openStock, () => (game.openStock ?? []).map(makeTile));
  fitCloth();
  return drawPile(game);
}

function fitCloth() {
  setVariables(cloth, { wide: `${cloth.clientWidth}px`, high: `${cloth.clientHeight}px` });
}

/** @param {Game} game */
function drawPile({ pile, laid, fresh }) {
  const before = lying;
  lying = new Map();
  const spread = Math.min(fresh, pile.length);
  pile.forEach((code, n) => {
    const place = laid - pile.length + n;
    const key = `${place} ${code}`;
    const card = before.get(key) ?? makeCard(code);
    const below = pile.length - 1 - n;
    // The last play is spread out to be read. Older cards lie as they fell.
    const shift = below < spread ? ((spread - 1) / 2 - below) * Math.min(0.3, 0.75 / spread) : 0;
    const turn = below >= spread ? ((place * 7) % 5) * 6 - 13 : spread > 1 ? shift * 14 : 0;
    setVariables(card, { shift, turn: `${turn}deg` });
    card.style.zIndex = String(n);
    card.classList.toggle("covered", below > 0 && below < spread);
    lying.set(key, card);
  });
  const element = byId("pile");
  for (const [key, card] of before) if (!lying.has(key)) card.remove();
  const added = [...lying].filter(([key]) => !before.has(key)).map(([, card]) => card);
  element.append(...added);
  element.ariaLabel = `${labels.pile}: ${nameOf(pile.at(-1) ?? "")}`;
  return added;
}
