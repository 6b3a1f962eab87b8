// Keys. They arrive at a hidden text field, since only that brings up a tablet's keyboard.
import { byId } from "../dom.js";
import { send } from "../machine.js";
import { shown } from "./monitor.js";

const MACHINE_KEY =
  /^(Backspace|Tab|Enter|Escape|Up|Down|Left|Right|Home|End|PageUp|PageDown|Insert|Delete|F[1-9]|F10)$/;
const SELECTS_WITH_CTRL = /^(Left|Right|Home|End)$/;
// The browser's or the system's: always, and except in the workshop's editor.
// An ordinary tab never hears Ctrl+T, Ctrl+W or Ctrl+F4, though a window without tabs may.
const ALWAYS_THEIRS =
  /^(Ctrl\+([NV]|Tab|PageUp|PageDown|F5|Insert)|Alt\+(\d|Tab|Left|Right|Home|F4)|Shift\+Insert)$/;
const USUALLY_THEIRS = /^(Ctrl\+[DEFHJKLOPRSTUW]|Alt\+[EF]|Shift\+Tab)$/;
const WAY_OUT = "Ctrl+M";

const field = byId("keyboard", HTMLTextAreaElement);
/** The last key was a dead one, taken as a command. Its accent cannot be prevented, only dropped. */
let dropsAccent = false;

export function focusScreen() {
  field.focus({ preventScroll: true });
}

/**
 * @param {string} name a character, or a name as in dos/keyboard.py
 * @param {string} letter the Latin letter on the same key
 */
export function press(name, letter = "") {
  send({ kind: "key", name, letter });
}

/**
 * @param {KeyboardEvent} event
 * @param {string} letter
 * @returns {string | undefined} nothing for a key that DOS does not know
 */
function nameOf(event, letter) {
  const { key, ctrlKey, altKey, shiftKey } = event;
  if (event.metaKey || event.isComposing) return undefined;
  const held = altKey ? "Alt+" : ctrlKey ? "Ctrl+" : shiftKey ? "Shift+" : "";
  // On a Mac, Option+N and Option+U begin an accent.
  if (key === "Dead" && altKey && !ctrlKey && !shiftKey && /[nu]/.test(letter)) return held + letter.toUpperCase();
  if (key.length > 1) {
    const name = key.replace("Arrow", "");
    if (held === "Ctrl+" && shiftKey && SELECTS_WITH_CTRL.test(name)) return `Ctrl+Shift+${name}`;
    return MACHINE_KEY.test(name) ? held + name : undefined;
  }
  // AltGr is reported as Ctrl with Alt on Windows, and a Mac types brackets with Option.
  if ((ctrlKey && altKey) || (altKey && /[^\w\s\u0080-\uffff]/.test(key))) return /[a-z]/i.test(key) ? undefined : key;
  if (!ctrlKey && !altKey) return key;
  const engraved = /[a-z]/i.test(key) ? key : letter || (altKey && event.code.match(/^Digit(\d)$/)?.[1]);
  return engraved && !shiftKey ? held + engraved.toUpperCase() : undefined;
}

field.addEventListener("keydown", (event) => {
  const letter = event.code.match(/^Key([A-Z])$/)?.[1].toLowerCase() ?? "";
  const name = nameOf(event, letter);
  dropsAccent = false;
  if (!name || !shown) return;
  if (ALWAYS_THEIRS.test(name) || (!shown.takesAllKeys && USUALLY_THEIRS.test(name))) return;
  event.preventDefault();
  dropsAccent = event.key === "Dead";
  if (name === WAY_OUT) byId("files-button").focus();
  else press(name, letter);
});

/** What dead keys and a tablet's keyboard type comes with no usable keydown. */
function takeTyped() {
  for (const character of dropsAccent ? "" : field.value) press(character === "\n" ? "Enter" : character);
  field.value = "";
}

/** Leaving the field ends the composition, so that the next letter comes without the accent. */
function dropAccent() {
  field.blur();
  field.value = "";
  focusScreen();
  dropsAccent = false;
}

field.addEventListener("input", (event) => {
  if (dropsAccent) dropAccent();
  else if (!(/** @type {InputEvent} */ (event).isComposing)) takeTyped();
});
field.addEventListener("compositionend", takeTyped);
field.addEventListener("blur", () => (field.inputMode = "none"));

byId("letters").addEventListener("click", () => {
  const wanted = field.inputMode === "none" ? "text" : "none";
  field.blur();
  field.inputMode = wanted;
  focusScreen();
});
