// All that a player taps besides the cards: the bar, the choices, and the lesson's buttons.

/** @import {Button, Shortcuts, View} from "./protocol.js" */
import { makeIndex, picture } from "./cards.js";
import { ask, byId, fill, labels, make, makeButton, rich, tell, write } from "./dom.js";
import { focusHand } from "./hand.js";

const choices = /** @type {HTMLDialogElement} */ (byId("choices"));

/** @param {View} view */
export function drawControls({ own, table, seat, status, panel }) {
  const hadFocus = byId("near").contains(document.activeElement);
  write(byId("status"), status);
  tell(byId("prompt"), own?.prompt);
  byId("turn").hidden = !table?.game;
  byId("room").classList.toggle("own-turn", Boolean(own?.fitting) && table?.game?.mover === seat);
  byId("room").classList.toggle("adjourned", panel?.kind === "adjourned");
  byId("bar").hidden = !own || Boolean(panel);
  byId("resign").hidden = !own;
  byId("room").classList.toggle("has-panel", Boolean(panel));
  byId("rules").hidden = !table;
  // In a lobby, Rules is the button that changes them.
  byId("rules").title = byId("rules").ariaLabel = (table?.game ? labels.rules : labels.learn) ?? "";
  byId("hint").hidden = !(own?.hints && own.fitting);
  byId("react").hidden = Boolean(own?.hints); // only computers are there

  const makao = byId("makao");
  write(makao, labels.makao);
  makao.className = `button ${own?.makao ?? ""}`;
  fill(byId("buttons"), own?.buttons, () => (own?.buttons ?? []).map(makeButton));
  const draw = own?.buttons?.find(({ send }) => send.move === "draw");
  byId("stock").onclick = draw ? () => ask(draw.send) : null;
  byId("stock").classList.toggle("needed", Boolean(draw?.style));

  const lesson = own?.lesson;
  byId("room").classList.toggle("teaching", Boolean(lesson?.text.length));
  fill(byId("lesson"), lesson, () =>
    lesson?.text.length || lesson?.buttons.length
      ? [make("p", "", ...rich(lesson.text)), ...lesson.buttons.map(makeButton)]
      : [],
  );
  fill(byId("shortcuts"), own?.shortcuts, () => (own?.shortcuts ?? []).map(makeShortcuts));
  drawChoices(own?.choices, own?.back, own?.prompt);
  if (hadFocus && !byId("near").contains(document.activeElement)) focusHand();
}

/**
 * The dialog is not modal, since a further card may still be picked instead.
 * @param {Button[] | undefined} offered
 * @param {Button | undefined} back
 * @param {string | undefined} prompt
 */
function drawChoices(offered, back, prompt) {
  fill(choices, [offered, back], () =>
    offered && back ? [make("div", "options", ...offered.map(makeChoice)), makeButton(back)] : [],
  );
  choices.ariaLabel = prompt ?? null;
  choices.onkeydown = ({ key }) => key === "Escape" && back && ask(back.send);
  if (!offered) choices.close();
  else if (!choices.open) choices.show();
}

/** @param {Shortcuts} shortcuts */
function makeShortcuts({ card, choices: offered }) {
  const buttons = offered.map((choice) => {
    const button = makeButton(choice);
    button.className = "choice";
    button.title = button.ariaLabel = choice.label;
    button.replaceChildren(choice.suit ? picture(choice.suit) : (choice.rank ?? ""));
    return button;
  });
  const played = make("span", "played", makeIndex(card), "→");
  played.ariaHidden = "true";
  return make("div", "", played, ...buttons);
}

/** @param {Button} choice */
function makeChoice(choice) {
  const button = makeButton(choice);
  const words = choice.label.replace(/^→ /u, "");
  button.ariaLabel = choice.label;
  if (choice.card) {
    button.className = "choice tile";
    button.replaceChildren(makeIndex(choice.card));
  } else if (choice.suit) {
    button.className = "choice suit";
    button.replaceChildren(picture(choice.suit), words.split(/\s/u).slice(1).join(" "));
  } else if (words !== choice.label) {
    button.className = words.length > 5 ? "choice wide" : "choice rank";
    button.replaceChildren(words);
  }
  return button;
}

// A double tap would follow a catch with a miss, which rests the button.
byId("makao").onclick = ({ detail }) => detail !== 2 && ask({ type: "makao" });
byId("hint").onclick = () => ask({ type: "hint" });
byId("rules").onclick = () => ask({ type: "open", sheet: "rules" });
byId("resign").onclick = () => ask({ type: "open", sheet: "resign" });
