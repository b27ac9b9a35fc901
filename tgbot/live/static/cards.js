// The pack's pictures and names.

/** @import {Face, Pack} from "./protocol.js" */
import { make, suitSigns } from "./dom.js";

/** @type {Pack} */
let pack = { name: "", art: "", cards: {}, suits: {} };

/** @param {Pack} next */
export function usePack(next) {
  if (next.art === pack.art) return;
  pack = next;
  const root = document.documentElement;
  root.dataset.pack = pack.name;
  root.style.setProperty("--back", `url("${picture("back").src}")`);
  suitSigns.clear();
  for (const [suit, emoji] of Object.entries(pack.suits)) suitSigns.set(emoji, picture(suit).src);
  // What is on the table loads first. The rest should be there before anybody plays it.
  setTimeout(async () => {
    for (const code of Object.keys(next.cards)) {
      if (pack === next) await picture(code).decode().catch(String);
    }
  }, 1500);
}

/** A card, a suit or a token. @param {string} name */
export function picture(name) {
  const image = make("img");
  image.alt = "";
  image.draggable = false;
  image.src = `${pack.art}${encodeURIComponent(name)}.webp`;
  return image;
}

/** @param {string} code @returns {Face} */
const faceOf = (code) => pack.cards[code] ?? [code, "", ""];

/** A named Joker's code is such as `XR=KH`. @param {string} code */
export const nameOf = (code) =>
  code
    .split("=")
    .map((part) => faceOf(part)[0])
    .join(" = ");

/** The rank over the suit, which can be read where the picture cannot. @param {string} code */
export function makeIndex(code) {
  const [, rank, suit] = faceOf(code);
  const colour = suit === "H" || suit === "D" || code === "XR" ? "red" : "";
  const length = rank.length > 3 ? "long" : rank.length > 2 ? "medium" : "";
  const parts = suit
    ? [make("b", length, rank), picture(suit)]
    : [make("b", "", "★"), make("b", "joker", "Joker")];
  return make("span", `index ${colour}`, ...parts);
}

/** @param {string} code */
export function makeCard(code) {
  const [held = code, named] = code.split("=");
  const card = make("span", named ? "card named" : "card");
  // The index shows until the picture has come, so a slow line never hides a card.
  const image = picture(held);
  if (!image.complete) {
    card.classList.add("loading");
    image.onload = () => card.classList.remove("loading");
  }
  card.append(image);
  if (faceOf(named ?? held)[2]) card.append(makeIndex(named ?? held));
  card.setAttribute("aria-hidden", "true");
  return card;
}

/** @param {string} code */
export function makeTile(code) {
  const tile = make("span", "tile", makeIndex(code));
  tile.setAttribute("role", "img");
  tile.setAttribute("aria-label", nameOf(code));
  return tile;
}
