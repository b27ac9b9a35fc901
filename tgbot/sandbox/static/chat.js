// The page: who you are, which chat is open, the composer, and the talk with the server.

import {
  colourOf,
  createMessage,
  element,
  fill,
  refreshRelativeTimes,
  showQuote,
  updateMessage,
  withSuits,
} from "./message.js";
import { chooseChat, showResults } from "./inline.js";
import { openSheet, showSheetOf } from "./sheet.js";

const TOAST_MS = 3500;
const RETRY_MS = 1000;
const $ = (selector) => document.querySelector(selector);

let world = null;
const view = { user: 0, chat: 0, thread: 0, replyTo: null, menuOpen: null };
// "user:chat" → the time of the last change that the user has looked at there.
const seen = new Map();
// The messages on the screen, by identity.
let drawn = new Map();
let toastTimer;

const me = () => world.users[view.user];
const openChat = () => me().chats[view.chat];
const openThread = () => (world.chats[openChat().id].topics.length ? view.thread : 0);

function describe({ id }) {
  const { title, pair, private: withBot } = world.chats[id];
  return [title, withBot ? "private chat" : pair ? "no bot" : "group"];
}

function messagesOf(user, chat) {
  return world.chats[chat.id].messages.filter((m) => !m.receiver || m.receiver === user.id);
}

// The last change to what is this user's alone: their private chat, or their panel in a group.
function lastPersonalChange(user, chat) {
  const personal = messagesOf(user, chat).filter((m) => m.receiver || world.chats[chat.id].private);
  return Math.max(0, ...personal.map((message) => message.changedAt));
}

function markSeen(user, chat) {
  seen.set(`${user.id}:${chat.id}`, lastPersonalChange(user, chat));
}

function hasNews(user, chat) {
  return lastPersonalChange(user, chat) > (seen.get(`${user.id}:${chat.id}`) ?? 0);
}

function go(user, chat) {
  Object.assign(view, { user, chat, replyTo: null, menuOpen: null });
  $("#toast").replaceChildren();
  draw();
  $("#scroller").scrollTop = 0;
}

function goToTopic(thread) {
  view.thread = thread;
  go(view.user, view.chat);
}

// Stays in the same kind of chat, unless the news is elsewhere or, with no news, the turn is.
function become(index) {
  const user = world.users[index];
  const shared = user.chats.findIndex(({ id }) => id === openChat().id);
  const same = world.chats[openChat().id].private ? user.chats.length - 1 : Math.max(shared, 0);
  const news = user.chats.findIndex((chat) => hasNews(user, chat));
  const turn = user.chats.findIndex((chat) => chat.turn);
  if (news < 0) go(index, turn < 0 ? same : turn);
  else go(index, hasNews(user, user.chats[same]) ? same : news);
}

// While a board names the mover, a dot for each changed hand would point at the wrong people.
function callsFor(user, chat) {
  const inPlay = world.users.some(({ chats }) => chats.some((c) => c.id === chat.id && c.turn));
  return !inPlay && hasNews(user, chat);
}

function draw() {
  if (!me()) return;
  view.chat = Math.min(view.chat, me().chats.length - 1);
  markSeen(me(), openChat());
  drawSwitches();
  drawMessages();
  drawComposer();
  showSheetOf(me().id);
}

function drawSwitches() {
  const mark = (button, { current, news, turn = false }) => {
    button.ariaPressed = String(current);
    button.classList.toggle("news", news);
    button.classList.toggle("turn", turn);
    button.title = turn ? "Has the turn" : news ? "Has news" : "";
  };
  fill($("#users"), world.users, "button", (button, user, index) => {
    button.textContent = user.name;
    button.style.setProperty("--colour", colourOf(user.id));
    button.onclick = () => become(index);
    mark(button, {
      current: index === view.user,
      news: user.chats.some((chat) => callsFor(user, chat)),
      turn: user.chats.some((chat) => chat.turn),
    });
  });
  fill($("#chats"), me().chats, "button", (button, chat, index) => {
    const [title, kind] = describe(chat);
    const label = `${title} ${kind}`;
    if (button.ariaLabel !== label) {
      button.ariaLabel = label;
      button.replaceChildren(title, element("small", {}, kind));
    }
    button.onclick = () => go(view.user, index);
    mark(button, { current: index === view.chat, news: hasNews(me(), chat) });
  });
  const { topics } = world.chats[openChat().id];
  $("#topics").hidden = !topics.length;
  fill($("#topics"), topics, "button", (button, { thread, name }) => {
    button.textContent = `# ${name}`;
    button.onclick = () => goToTopic(thread);
    mark(button, { current: thread === view.thread, news: false });
  });
}

function drawMessages() {
  const user = me();
  const chat = openChat();
  const nodes = new Map();
  for (const message of messagesOf(user, chat).filter(({ thread }) => thread === openThread())) {
    const identity = `${user.id}:${chat.id}:${message.key}:${message.sentAt}`;
    const node = drawn.get(identity) ?? $("#messages").appendChild(createMessage(message));
    const own = message.sender.id === user.id;
    const named = !own && !world.chats[chat.id].private;
    const fromBot = message.sender.id === world.bot.id;
    updateMessage(node, message, { own, named, fromBot }, {
      press: (key, data) => press(key, { chat: chat.id, message: message.key, data }),
      reply: () => replyTo(message),
      open,
      launch,
      share: (query) => share(`@${world.bot.username} ${query}`),
      say,
    });
    nodes.set(identity, node);
  }
  for (const [identity, node] of drawn) if (!nodes.has(identity)) node.remove();
  drawn = nodes;
}

function drawComposer() {
  const typed = $("#draft").value.toLowerCase();
  const typingCommand = typed.startsWith("/");
  const { pair } = world.chats[openChat().id];
  const commands = (pair ? [] : openChat().menu).filter(
    ({ command }) => !typingCommand || `/${command}`.startsWith(typed),
  );
  // The menu lies open for a newcomer, until somebody has said something in this chat.
  const unused = messagesOf(me(), openChat()).every(
    (message) => message.service || (message.sender.id === world.bot.id && !message.rows.length),
  );
  const shown = commands.length > 0 && (view.menuOpen ?? (typingCommand || (unused && !typed)));
  $("#commands").hidden = !shown;
  $("#menu").ariaExpanded = String(shown);
  fill($("#commands"), commands, "button", (button, { command, description }) => {
    if (button.textContent !== `/${command}${description}`) {
      button.replaceChildren(element("b", {}, `/${command}`), element("span", {}, description));
    }
    button.ariaLabel = `/${command}`;
    button.title = description;
    button.onclick = () => (typingCommand ? sendDraft : say)(`/${command}`);
  });
  const { text, web_app: app } = world.menuButton;
  $("#app").hidden = !(app && world.chats[openChat().id].private);
  $("#app").textContent = text ?? "";
  $("#menu").textContent = $("#app").hidden ? "Menu" : "/";
  $("#draft").placeholder = pair ? "Type @ to call the bot" : `Message as ${me().name}`;
  const place = { user: me().id, chat: openChat().id, thread: openThread() };
  showResults(world.bot.username, place, act, type);
  $("#replying").hidden = !view.replyTo;
  if (view.replyTo) showQuote($("#replying"), { ...view.replyTo.sender, text: view.replyTo.text });
}

function type(text) {
  if ($("#draft").value !== text) $("#draft").value = text;
  view.menuOpen = null;
  drawComposer();
}

function share(draft) {
  chooseChat(me().chats.map(describe), (index) => {
    go(view.user, index);
    type(draft);
  });
}

function replyTo(message) {
  view.replyTo = message;
  drawComposer();
  $("#draft").focus();
}

function toast(text) {
  $("#toast").replaceChildren(element("span", {}, ...withSuits(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), TOAST_MS);
}

// Resolves to the server's answer, or to null once a toast has said what went wrong.
async function act(action, fields) {
  const body = JSON.stringify({ user: me().id, ...fields });
  const answer = await fetch(`/page/${action}`, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: "The sandbox does not answer." }));
  if (answer.error) toast(answer.error);
  return answer.error ? null : answer;
}

async function say(text) {
  const fields = { chat: openChat().id, thread: openThread(), text, replyTo: view.replyTo?.key };
  Object.assign(view, { replyTo: null, menuOpen: null });
  drawComposer();
  $("#scroller").scrollTop = 0;
  return act("say", fields);
}

async function sendDraft(text) {
  $("#draft").value = "";
  if (!(await say(text))) $("#draft").value ||= text;
}

async function press(key, fields) {
  const presser = view.user;
  key.ariaBusy = "true";
  const answer = await act("press", fields);
  key.ariaBusy = null;
  if (!answer || view.user !== presser) return;
  if (answer.url) await open(answer.url);
  if (answer.text && answer.alert) {
    $("#alert-text").replaceChildren(...withSuits(answer.text));
    $("#alert").showModal();
  } else if (answer.text) {
    toast(answer.text);
  }
}

async function launch(url) {
  const user = me().id;
  const answer = await act("launch", { url });
  const allowWriting = () => act("allow", { user });
  if (answer) openSheet(user, answer.url, { open, share, allowWriting });
}

// Telegram asks which group too.
function addToGroup(url) {
  const groups = me().chats.filter((chat) => describe(chat)[1] === "group");
  const pick = (index) => {
    go(view.user, me().chats.findIndex(({ id }) => id === groups[index].id));
    act("follow", { url, group: groups[index].id });
  };
  if (groups.length > 1) chooseChat(groups.map(describe), pick);
  else pick(0);
}

async function open(url) {
  const link = url.match(/^(?:https?:\/\/)?t\.me\/(\w+)(\?.*)?$/);
  const toBot = link?.[1].toLowerCase() === world.bot.username;
  const topic = Number(url.match(/^https:\/\/t\.me\/c\/\d+\/(\d+)$/)?.[1]);
  if (topic) {
    goToTopic(topic === 1 ? 0 : topic);
  } else if (url.startsWith("https://t.me/share/url?")) {
    share([...new URL(url).searchParams.values()].join(" "));
  } else if (toBot && link[2]?.startsWith("?startapp")) {
    await launch(url);
  } else if (toBot && link[2]?.startsWith("?startgroup")) {
    addToGroup(url);
  } else if (toBot) {
    go(view.user, me().chats.length - 1);
    if (link[2]) await act("follow", { url });
  } else if (/^https?:\/\/(?!t\.me\/)/.test(url)) {
    window.open(url, "_blank", "noopener");
  } else {
    toast("This link works only in Telegram itself.");
  }
}

async function watch() {
  for (;;) {
    const next = await fetch(`/page/state?after=${$("#offline").hidden ? world?.revision : ""}`)
      .then((response) => response.json())
      .catch(() => null);
    $("#offline").hidden = Boolean(next);
    if (!next) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    const first = !world;
    world = next;
    if (first) world.users.forEach((user) => user.chats.forEach((chat) => markSeen(user, chat)));
    draw();
  }
}

$("#composer").onsubmit = (event) => {
  event.preventDefault();
  if ($("#draft").value.trim()) sendDraft($("#draft").value);
};
$("#draft").oninput = () => type($("#draft").value);
$("#app").onclick = () => launch(world.menuButton.web_app.url);
$("#menu").onclick = () => {
  view.menuOpen = $("#commands").hidden;
  drawComposer();
};
$("#replying button").onclick = () => replyTo(null);
$("footer").onkeydown = (event) => {
  if (event.key !== "Escape") return;
  view.menuOpen = false;
  replyTo(null);
};
setInterval(refreshRelativeTimes, 1000);
watch();
