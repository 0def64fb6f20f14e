// Saying that it is my go: the title, a buzz, a chime, and words for a screen reader.

import { h } from "./dom.js";
import { keep, recall } from "./state.js";

const NOTES_HZ = [660, 880];
const BUZZ_MS = [180, 90, 180];
const MOST_SPOKEN = 20;
let audio;

export const soundIsOn = () => !recall("quiet");
export const setSound = (on) => keep("quiet", !on);

// A browser allows sound only once the page has been touched.
for (const touch of ["click", "keydown"]) {
  addEventListener(touch, () => window.AudioContext && (audio ??= new AudioContext()).resume().catch(() => {}));
}

function chime() {
  NOTES_HZ.forEach((frequency, at) => {
    const start = audio.currentTime + 0.16 * at;
    const note = new OscillatorNode(audio, { frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}

export function call(view, before) {
  document.title = [view.call && `▶ ${view.call}`, view.board.title || "Encounter"].filter(Boolean).join(" · ");
  if (!view.call || view.call === before?.call) return;
  urge(view.call);
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
  if (soundIsOn() && audio?.state === "running") chime();
}

/** A screen reader says this at once. */
export function urge(text) {
  document.getElementById("urgent").replaceChildren(h("p", null, text));
}

/** A screen reader says these when it has finished. */
export function speak(lines) {
  const spoken = document.getElementById("spoken");
  spoken.append(...lines.map((line) => h("p", null, line)));
  while (spoken.childElementCount > MOST_SPOKEN) spoken.firstChild.remove();
}
