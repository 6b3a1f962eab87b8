// Starts the machine, and ties it to the screen and to the buttons round it.
import { showDesk } from "./desk/desk.js";
import {} from "./dialogs.js";
import { byId, language, say, settings, showIn } from "./dom.js";
import { disk, openDrive, showDiskName } from "./files/drive.js";
import { focusScreen } from "./screen/keyboard.js";
import { on, send, startMachine } from "./machine.js";
import { show, shown } from "./screen/monitor.js";
import { connectSpeaker, openSpeaker, playTone, ringBell } from "./screen/speaker.js";
import { warn } from "./notices.js";
import {} from "./screen/clipboard.js";
import {} from "./screen/pointer.js";

const SPEAKER_AFTER = 200; // ms after the workshop's first frame, which is not to wait for it

const root = document.documentElement;

/**
 * @param {string} stage the name of its text
 * @param {number} share of the start that will be over after it
 */
function showProgress(stage, share) {
  byId("stage-name").textContent = say(stage);
  byId("progress").style.scale = `${share} 1`;
}

/** @param {Language} chosen */
function useLanguage(chosen) {
  showIn(chosen);
  showDiskName();
  showDesk();
}

/**
 * A button that turns a class of the page on and off.
 * @param {string} name
 * @param {boolean} atFirst
 */
function toggling(name, atFirst) {
  const button = byId(`${name}-button`);
  button.ariaPressed = String(root.classList.toggle(name, atFirst));
  button.onclick = () => (button.ariaPressed = String(root.classList.toggle(name)));
}

function connectButtons() {
  for (const button of byId("programs").querySelectorAll("button")) {
    button.onclick = () => send({ kind: "start", command: [button.value] });
  }
  byId("language-button").onclick = byId("desk-language").onclick = () => {
    useLanguage(language() === "ru" ? "en" : "ru");
    send({ kind: "language", language: language() });
  };
  byId("full-screen-button").hidden = !document.fullscreenEnabled;
  byId("full-screen-button").onclick = () => byId("machine").requestFullscreen();
  byId("leave-full-screen").onclick = () => document.exitFullscreen();
  // Esc runs the colony. Where the browser allows this, only holding it leaves the full screen.
  document.onfullscreenchange = () => {
    if (document.fullscreenElement) navigator.keyboard?.lock(["Escape"]).catch(() => {});
    focusScreen();
  };
  toggling("as-text", false);
  toggling("with-keys", matchMedia("(pointer: coarse)").matches);
  // After a click the keys go to the machine again. A button pressed from the keyboard keeps them.
  addEventListener("click", ({ detail, target }) => {
    const isRead = target instanceof Element && target.closest("#screen, .notice p");
    if (detail && !isRead && !document.querySelector("dialog[open]")) focusScreen();
  });
}

async function start() {
  root.classList.toggle("shows-run", settings.showsRun);
  useLanguage(settings.language ?? (navigator.language.startsWith("ru") ? "ru" : "en"));
  connectButtons();
  connectSpeaker();
  showProgress("unpacking", 0.2);
  on("booted", () => showProgress("startingMachine", 1));
  on("failed", ({ cause }) => warn("machine", say("failed", { cause })));
  on("failed", () => playTone(0));
  on("frame", (frame) => {
    playTone(frame.tone);
    if (shown && frame.bells > shown.bells) ringBell();
    root.classList.add("running");
    if (frame.language !== shown?.language && frame.language !== language()) useLanguage(frame.language);
    if (frame.takesAllKeys && !shown?.takesAllKeys) {
      send({ kind: "prepare" });
      setTimeout(openSpeaker, SPEAKER_AFTER);
    }
    show(frame);
  });
  addEventListener("beforeunload", (event) => (shown?.unsaved || disk.unstored.size) && event.preventDefault());
  focusScreen();
  openDrive();
  try {
    await startMachine();
  } catch {
    byId("starting").hidden = true;
    return warn("machine", say("incomplete"));
  }
  showProgress("startingPython", 0.85);
}

if (root.classList.contains("supported")) void start();
