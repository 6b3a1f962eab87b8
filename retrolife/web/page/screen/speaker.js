// The PC speaker: a square wave for a program's tone and for the bell, and the button that mutes both.
import { byId } from "../dom.js";

const LOUDNESS = 0.03;
const BELL = { hertz: 800, seconds: 0.1 };
const MUTED = "retrolife-muted"; // its name in the browser's storage

const muteButton = byId("mute-button");
/** @type {GainNode | undefined} */
let volume;
/** @type {OscillatorNode | undefined} */
let sounding;

/** The first call is slow, and would shorten a melody's first note. */
export function openSpeaker() {
  if (!volume) {
    volume = new GainNode(new AudioContext());
    volume.connect(volume.context.destination);
    setVolume();
  }
  return volume;
}

/** @param {number} frequency */
function startWave(frequency) {
  const wave = new OscillatorNode(openSpeaker().context, { type: "square", frequency });
  wave.connect(openSpeaker());
  wave.start();
  return wave;
}

/** @param {number} hertz 0 is silence */
export function playTone(hertz) {
  if (!hertz) {
    sounding?.stop();
    sounding = undefined;
  } else if (sounding) sounding.frequency.value = hertz;
  else sounding = startWave(hertz);
}

export function ringBell() {
  const wave = startWave(BELL.hertz);
  wave.stop(wave.context.currentTime + BELL.seconds);
}

function setVolume() {
  if (volume) volume.gain.value = muteButton.ariaPressed === "true" ? 0 : LOUDNESS;
}

export function connectSpeaker() {
  try {
    muteButton.ariaPressed = String(localStorage.getItem(MUTED) === "true");
  } catch {
    // storage is forbidden
  }
  muteButton.onclick = () => {
    const isMuted = (muteButton.ariaPressed = String(muteButton.ariaPressed !== "true"));
    setVolume();
    try {
      localStorage.setItem(MUTED, isMuted);
    } catch {
      // the choice then lasts for this visit
    }
  };
  // A browser holds back the sound of a page that nobody has touched yet.
  for (const touch of ["keydown", "click"]) {
    addEventListener(touch, () => /** @type {AudioContext | undefined} */ (volume?.context)?.resume(), true);
  }
}
