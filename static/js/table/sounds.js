import { preference } from "./preferences.js";

const TUNES = { move: [523.25, 783.99], low: [440, 440, 440] };
const NOTE_SECONDS = 0.11;
const VOLUME = 0.06;

let audio;

/** A few soft notes, made here so that no sound file is loaded. */
export function chime(tune) {
  // A browser allows sound only after the visitor has touched the page.
  if (!preference("sound", true) || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  TUNES[tune].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
    fade.gain.exponentialRampToValueAtTime(0.0001, end);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  });
}
