import { prefer, preference } from "../board/preferences.js";

const VOLUME = 0.07;

// Each note is `[start, length, pitch, pitch at its end]`, in seconds and hertz.
const SOUNDS = {
  place: { wave: "triangle", notes: [[0, 0.07, 420, 170]] },
  move: { wave: "triangle", notes: [[0, 0.05, 520, 300], [0.07, 0.07, 380, 170]] },
  turn: { wave: "triangle", notes: [0, 1, 2, 3].map((tick) => [tick * 0.05, 0.04, 190 + tick * 35]) },
  capture: { wave: "triangle", notes: [[0, 0.05, 1250, 800], [0.05, 0.22, 330, 90]] },
  call: { wave: "sine", notes: [[0, 0.33, 523], [0.11, 0.33, 784]] },
  offer: { wave: "sine", notes: [[0, 0.2, 659], [0.15, 0.2, 587], [0.3, 0.35, 880]] },
  chat: { wave: "sine", notes: [[0, 0.12, 900, 1300]] },
  low: { wave: "sine", notes: [0, 0.16, 0.32].map((start) => [start, 0.14, 440]) },
  end: { wave: "sine", notes: [392, 494, 587, 784].map((pitch, step) => [0.3 + step * 0.12, 0.8, pitch]) },
};

let audio;

// WebKit lets a context sound only if it was made, and woken, within a gesture.
for (const gesture of ["click", "keydown", "pointerup"]) {
  addEventListener(gesture, () => preference("sound", true) && wake(), { capture: true });
}

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function offerTheSetting(root) {
  const box = root.querySelector('[data-setting="sound"]');
  if (!box) return;
  box.checked = preference("sound", true);
  box.addEventListener("change", () => {
    prefer("sound", box.checked);
    sound("call");
  });
}

/** A few soft notes, made here so that no sound file is loaded. */
export function sound(name) {
  // A browser allows sound only after the visitor has touched the site.
  // compat-ignore api.Navigator.userActivation api.UserActivation: without it, sound waits for a press.
  if (!preference("sound", true) || !(audio || navigator.userActivation?.hasBeenActive)) return;
  wake();
  const { wave, notes } = SOUNDS[name];
  for (const [delay, length, pitch, lastPitch = pitch] of notes) {
    const start = audio.currentTime + delay;
    const end = start + length;
    const note = new OscillatorNode(audio, { type: wave });
    const fade = new GainNode(audio, { gain: 0 });
    note.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(lastPitch, end);
    fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME * (wave === "sine" ? 1 : 2), start + 0.005);
    fade.gain.exponentialRampToValueAtTime(0.0001, end);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
