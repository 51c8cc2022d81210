// Sounds, made on the spot so that there is nothing to download, and the spoken score.
import { isSimple, prefs } from "./setup.js";

let audio;
let hasSpoken = false;

const sounds = () => prefs.sound || isSimple();

function shaped(source, delay, length, loudness, attack) {
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + attack);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  gain.connect(audio.destination);
  source.start(start);
  source.stop(start + length);
  return gain;
}

function noise(delay, length, frequency, loudness, attack = 0.003) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 1.2 });
  source.connect(filter).connect(shaped(source, delay, length, loudness, attack));
}

export function tone(delay, length, frequency, loudness = 0.2) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  source.connect(shaped(source, delay, length, loudness, 0.01));
}

const tune = (notes, beat) => notes.forEach((note, at) => tone(at * beat, beat * (at === notes.length - 1 ? 5 : 1.5), note));

// A sport's script may add its own.
export const SOUNDS = {
  dice: () => [0.1, 0.22, 0.36, 0.44, 0.52].forEach((delay) => noise(delay, 0.05, 2600 - delay * 1500, 0.9 - delay)),
  bat: () => [noise(0, 0.09, 1300, 1.4), tone(0, 0.06, 620, 0.4)],
  clap: () => noise(0, 0.9, 1800, 0.25, 0.15),
  cheer: () => noise(0, 1.8, 1000, 0.6, 0.3),
  groan: () => [noise(0, 1.1, 380, 0.7, 0.15), tune([311, 233], 0.16)],
  fanfare: () => [noise(0, 2.5, 1000, 0.5, 0.4), tune([392, 523, 659, 784, 659, 784], 0.14)],
  right: () => tune([659, 988], 0.08),
};

export function sound(name) {
  if (sounds() && audio) SOUNDS[name]();
}

export function readAloud(words) {
  if (!(prefs.aloud || isSimple()) || !window.speechSynthesis) return;
  const speech = new SpeechSynthesisUtterance(words.replaceAll(/(\d)\/(\d)/g, "$1 for $2").replaceAll(/ \([\d.]+\)/g, ""));
  // A voice on this device works with no internet, and sends nobody's name anywhere.
  speech.voice = speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith("en")) ?? null;
  speech.lang = "en";
  speech.addEventListener("start", () => (hasSpoken = true));
  speechSynthesis.cancel();
  speechSynthesis.speak(speech);
}

/** iOS keeps a page silent unless its sound and its speech are first started during a tap. */
function wake() {
  if (sounds()) (audio ??= new AudioContext()).resume();
  if (!hasSpoken && !window.speechSynthesis?.speaking) readAloud("");
}

// A long or smeared press ends with no click.
for (const gesture of ["click", "touchend", "keydown", "change"]) document.addEventListener(gesture, wake);
