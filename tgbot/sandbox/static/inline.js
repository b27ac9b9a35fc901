// Inline mode: the results above the composer, and the choice of a chat for a share button.

import { element, fill } from "./message.js";

const $ = (selector) => document.querySelector(selector);
// What the list answers, so that a redraw asks nothing and a late answer is dropped.
let asked = "";

function list(entries, pick) {
  $("#results").hidden = !entries.length;
  fill($("#results"), entries, "button", (button, { title, description }, index) => {
    button.replaceChildren(element("b", {}, title), element("span", {}, description));
    button.ariaLabel = title;
    button.onclick = () => pick(index);
  });
}

// `place` has the user, the chat and the thread. `type` replaces the draft.
export async function showResults(username, place, act, type) {
  const draft = $("#draft").value;
  const name = `@${username} `;
  const question = JSON.stringify([place, draft]);
  if (question === asked) return;
  asked = question;
  if (!draft.toLowerCase().startsWith(name)) {
    const isBegun = draft && name.startsWith(draft.toLowerCase());
    list(isBegun ? [{ title: name.trim(), description: "" }] : [], () => type(name));
    return;
  }
  const answer = await act("query", { ...place, text: draft.slice(name.length) });
  if (question !== asked) return;
  list(answer?.results ?? [], (result) => {
    type("");
    act("choose", { ...place, query: answer.query, result });
  });
}

export function chooseChat(chats, pick) {
  fill($("#share form"), [...chats, ["Cancel"]], "button", (button, [title], index) => {
    button.textContent = title;
    button.onclick = () => index < chats.length && pick(index);
  });
  $("#share").showModal();
}
