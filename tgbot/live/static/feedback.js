// Haptics, and sounds that are made on the spot and are off at first.

import { Switch, byId } from "./dom.js";
import { isVisible, since } from "./telegram.js";

/**
 * Each is a haptic style and a tune, in hertz. A note of 0 is the snap of a card.
 * @satisfies {Record<string, [haptic: string, notes: number[]]>}
 */
const SIGNALS = {
  tap: ["light", []],
  card: ["", [0]],
  deal: ["", [0, 0, 0, 0, 0]],
  turn: ["medium", [660, 880]],
  penalty: ["warning", [220, 165]],
  call: ["rigid", [880, 1175, 1320]],
  hurry: ["warning", [990, 990]],
  win: ["success", [523, 659, 784, 1047]],
};
const NOTE_SECONDS = 0.09;

const sound = new Switch("sound");
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SIGNALS} name @param {number} delay In milliseconds. */
export function signal(name, delay = 0) {
  if (!isVisible()) return;
  const [haptic, notes] = SIGNALS[name];
  const haptics = since("6.1")?.HapticFeedback;
  if (haptic === "warning" || haptic === "success") haptics?.notificationOccurred(haptic);
  else if (haptic) haptics?.impactOccurred(haptic);
  notes.forEach((note, n) => play(note, delay / 1000 + n * NOTE_SECONDS));
}

/** @param {number} hertz @param {number} after In seconds. */
function play(hertz, after) {
  if (!sound.isOn || !audio) return;
  const at = audio.currentTime + after;
  const end = at + (hertz ? 0.25 : 0.07);
  const source = hertz ? new OscillatorNode(audio, { frequency: hertz }) : noise(audio);
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(hertz ? 0.12 : 0.2, at);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  source.connect(volume).connect(audio.destination);
  source.start(at);
  source.stop(end);
}

/** @param {AudioContext} context */
function noise(context) {
  const buffer = context.createBuffer(1, 2000, 22_050);
  buffer.copyToChannel(Float32Array.from({ length: 2000 }, () => Math.random() * 2 - 1), 0);
  return new AudioBufferSourceNode(context, { buffer });
}

// A browser lets a page make sound only after a tap.
function wakeAudio() {
  if (sound.isOn) void (audio ??= new AudioContext()).resume();
}

const button = byId("sound");
button.ariaPressed = String(sound.isOn);
button.onclick = () => {
  button.ariaPressed = String(sound.toggle());
  wakeAudio();
  signal("turn");
};
addEventListener("click", wakeAudio);
