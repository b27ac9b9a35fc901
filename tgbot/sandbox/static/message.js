// Draws one message. Text reaches the page only as text nodes, never as markup.

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};
const COMMAND = /((?<![\w/@<>])\/\w{1,64}(?:@\w{3,32})?(?![\w/<>]))/;
const SUIT = /([♠♣♥♦]\uFE0F?)/;
const TIME_PARTS = {
  w: { weekday: "short" },
  d: { year: "2-digit", month: "numeric", day: "numeric" },
  D: { year: "numeric", month: "long", day: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};
const TIME_UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
const NAME_COLOURS = 5;

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Gives `parent` one child per item and reuses those it has, so that focus stays where it is.
export function fill(parent, items, tag, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  items.forEach((item, index) => {
    update(parent.children[index] ?? parent.appendChild(element(tag)), item, index);
  });
}

export function colourOf(userId) {
  return `var(--name-${userId % NAME_COLOURS})`;
}

// The black suits vanish on a dark ground, so the style sheet gives each suit a card's white.
export function withSuits(text) {
  return text
    .split(SUIT)
    .map((piece, index) => (index % 2 ? element("span", { className: "suit" }, piece) : piece));
}

export function showQuote(node, quote) {
  node.querySelector("b").textContent = quote.name;
  node.querySelector("span").replaceChildren(...withSuits(quote.text ?? ""));
}

export function createMessage(message) {
  if (message.service) return element("p", { className: "service" }, message.service);
  return document.querySelector("#message").content.firstElementChild.cloneNode(true);
}

// `actions` has press(button, data), open(url), launch(url), share(query), say(text) and reply().
export function updateMessage(node, message, { own, named, fromBot }, actions) {
  const signature = JSON.stringify(message);
  if (message.service || node.signature === signature) return;
  node.signature = signature;
  const part = (selector, shown = true) =>
    Object.assign(node.querySelector(selector), { hidden: !shown });

  node.ariaLabel = message.receiver ? "Only you see this" : `From ${message.sender.name}`;
  node.classList.toggle("own", own);
  node.classList.toggle("ephemeral", Boolean(message.receiver));
  node.classList.toggle("wide", Boolean(message.rows.length || message.photo));

  part(".byline", named || message.via);
  part(".via", message.via).textContent = `via @${message.via}`;
  part(".name").textContent = message.sender.name;
  part(".name", named).style.color = fromBot ? "var(--accent)" : colourOf(message.sender.id);
  part(".only-you", message.receiver);
  showQuote(part(".quote", message.quote), message.quote ?? {});
  showFiles(part("img", message.photo), part(".document", message.document), message);
  const { text, entities } = message;
  part(".text").replaceChildren(...formatted(text, [...entities], 0, text.length, actions));
  part(".sent").textContent = `${message.isSilent ? "🔕 " : ""}${localTime(message.sentAt, "t")}`;
  part(".reply", !message.receiver).onclick = actions.reply;
  fill(part(".keyboard"), message.rows, "div", (row, buttons) =>
    fill(row, buttons, "button", (key, button) => updateKey(key, button, actions)),
  );
}

export function refreshRelativeTimes() {
  for (const node of document.querySelectorAll("time.relative")) {
    node.textContent = localTime(Date.parse(node.dateTime) / 1000, "r");
  }
}

function showFiles(image, link, { photo, document: file }) {
  const source = photo && `/page/files/${photo.id}`;
  if (source && image.getAttribute("src") !== source) {
    Object.assign(image, { width: photo.width, height: photo.height, src: source });
  }
  if (file) Object.assign(link, { href: `/page/files/${file.id}`, textContent: file.name });
}

function updateKey(key, button, actions) {
  // A request that is too long breaks after its arrow, and not inside a word.
  const parts = button.text.split(/(?<=→)(?=\p{L})/u);
  key.replaceChildren(...parts.flatMap((part) => [...withSuits(part), element("wbr")]));
  key.className = button.style ?? "";
  key.classList.toggle("link", Boolean(button.url) || "switch_inline_query" in button);
  key.classList.toggle("app", Boolean(button.web_app));
  key.onclick = () => {
    if (button.web_app) actions.launch(button.web_app.url);
    else if (button.url) actions.open(button.url);
    else if ("switch_inline_query" in button) actions.share(button.switch_inline_query);
    else actions.press(key, button.callback_data);
  };
}

// Consumes the entities that start before `end`. They come sorted, outer ones first.
function formatted(text, entities, start, end, actions) {
  const nodes = [];
  while (entities.length && entities[0].offset < end) {
    const entity = entities.shift();
    const stop = entity.offset + entity.length;
    nodes.push(...withLinks(text.slice(start, entity.offset), actions));
    const inner = formatted(text, entities, entity.offset, stop, actions);
    nodes.push(wrapped(entity, inner, text.slice(entity.offset, stop), actions));
    start = stop;
  }
  return [...nodes, ...withLinks(text.slice(start, end), actions)];
}

function wrapped(entity, inner, plain, actions) {
  const format = entity.date_time_format;
  if (entity.type === "date_time" && format) {
    const dateTime = new Date(entity.unix_time * 1000).toISOString();
    const className = format === "r" ? "relative" : "";
    return element("time", { dateTime, className }, localTime(entity.unix_time, format));
  }
  if (entity.type === "text_link") return anchor(plain, () => actions.open(entity.url));
  if (entity.type === "code" || entity.type === "pre") {
    return element(entity.type, {}, ...withSuits(plain));
  }
  return element(TAGS[entity.type] ?? "span", { className: entity.type }, ...inner);
}

function withLinks(text, actions) {
  return text
    .split(/(https:\/\/t\.me\/\S+)/)
    .flatMap((piece, index) =>
      index % 2 ? anchor(piece, () => actions.open(piece)) : withCommands(piece, actions),
    );
}

function withCommands(text, actions) {
  return text
    .split(COMMAND)
    .flatMap((piece, index) =>
      index % 2 ? anchor(piece, () => actions.say(piece)) : withSuits(piece),
    );
}

function anchor(label, action) {
  const onclick = (event) => {
    event.preventDefault();
    action();
  };
  return element("a", { href: "#", onclick }, label);
}

function localTime(unix, format) {
  if (format === "r") {
    const seconds = unix - Date.now() / 1000;
    const [unit, size] = TIME_UNITS.find(([, size]) => Math.abs(seconds) >= size || size === 1);
    return new Intl.RelativeTimeFormat().format(Math.round(seconds / size), unit);
  }
  const options = Object.assign({}, ...[...format].map((letter) => TIME_PARTS[letter]));
  return new Date(unix * 1000).toLocaleString([], options);
}
