// The socket. It reconnects by itself, and sends each request until the bot has confirmed it.

/** @import {Message, Request} from "./protocol.js" */
import { isVisible, launch, onVisibility, startParameter } from "./telegram.js";

const HEARTBEAT_MS = 5000;
const PATIENCE_MS = 8000;
const LONGEST_BACKOFF_MS = 5000;
// A socket that is back sooner is not worth a word.
const OFFLINE_AFTER_MS = 1200;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {request: Request, mayBeLate: boolean}>} */
  #unconfirmed = new Map();
  #number = 0;
  #failures = 0;
  #isReady = false;
  #isRefused = false;
  #wasLetIn = false;
  #start = startParameter;
  #retry = 0;
  #watchdog = 0;
  #offline = 0;
  #onMessage;
  #onOffline;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(isOffline: boolean) => void} onOffline
   */
  constructor(onMessage, onOffline) {
    this.#onMessage = onMessage;
    this.#onOffline = onOffline;
    const wake = () => (this.#socket ? this.#heartbeat() : isVisible() && this.#connect());
    onVisibility(wake);
    addEventListener("online", wake);
    setInterval(() => isVisible() && this.#heartbeat(), HEARTBEAT_MS);
    this.#connect();
  }

  get isBusy() {
    return this.#unconfirmed.size > 0;
  }

  /** @param {Request} fields */
  request(fields) {
    const request = { ...fields, n: ++this.#number };
    this.#unconfirmed.set(request.n, { request, mayBeLate: this.isBusy });
    if (this.#isReady) this.#send(request);
  }

  #connect() {
    if (this.#isRefused) return;
    clearTimeout(this.#retry);
    const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
    const build = document.querySelector("meta[name=build]")?.getAttribute("content");
    this.#socket = socket;
    socket.onopen = () => {
      this.#send({ type: "hello", launch, start: this.#start, build, again: this.#wasLetIn });
      this.#heartbeat();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#expectAnswer();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopWatchdog();
    if (message.type === "reload") {
      this.#isRefused = true;
      const address = new URL(location.href);
      address.searchParams.set("tgWebAppStartParam", this.#start);
      history.replaceState(null, "", address);
      // During a rolling upgrade the next worker may differ again, so this must not spin.
      setTimeout(() => location.reload(), performance.now() < 3000 ? 2000 : 0);
    } else if (message.type === "refused") {
      this.#isRefused = !message.retry;
    } else if (message.type === "view") {
      this.#start = message.start ?? this.#start;
      if (!this.#isReady) this.#resume();
    } else if (message.type === "done") {
      // A repeat, or a tap that overtook the last one's answer, is outdated through nobody's fault.
      if (message.outdated && this.#unconfirmed.get(message.n)?.mayBeLate) delete message.text;
      this.#unconfirmed.delete(message.n);
    }
    if (this.isBusy) this.#expectAnswer();
    this.#onMessage(message);
  }

  #resume() {
    this.#isReady = this.#wasLetIn = true;
    this.#failures = 0;
    clearTimeout(this.#offline);
    this.#offline = 0;
    this.#onOffline(false);
    for (const waiting of this.#unconfirmed.values()) {
      waiting.mayBeLate = true;
      this.#send(waiting.request);
    }
  }

  #heartbeat() {
    this.#send({ type: "heartbeat", visible: isVisible() });
  }

  /** @param {Request} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
  }

  /** A phone that changes networks loses its socket without hearing of it. */
  #expectAnswer() {
    this.#watchdog ||= setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  #stopWatchdog() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #drop() {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = undefined;
    this.#isReady = false;
    this.#stopWatchdog();
    if (this.#isRefused) return;
    this.#offline ||= setTimeout(() => this.#onOffline(true), OFFLINE_AFTER_MS);
    // The jitter spreads out the pages that a restart has dropped together.
    const backoff = Math.min(250 * 2 ** this.#failures++, LONGEST_BACKOFF_MS);
    this.#retry = setTimeout(() => this.#connect(), backoff * (0.5 + Math.random() / 2));
  }
}
