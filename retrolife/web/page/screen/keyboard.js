// Keys. They arrive at a hidden text field, since only that brings up a tablet's keyboard.
import { byId } from "../dom.js";
import { send } from "../machine.js";
import { shown } from "./monitor.js";

const MACHINE_KEY =
  /^(Backspace|Tab|Enter|Escape|Up|Down|Left|Right|Home|End|PageUp|PageDown|Insert|Delete|F[1-9]|F10)$/;
// The browser's or the system's: always, and except in the workshop's editor.
const ALWAYS_THEIRS =
  /^(Ctrl\+([NTWV]|Tab|PageUp|PageDown|F4|F5|Insert)|Alt\+(\d|D|Tab|Left|Right|Home|F4)|Shift\+Insert)$/;
const USUALLY_THEIRS = /^(Ctrl\+[DEFHJKLOPRSU]|Alt\+[EF]|Shift\+Tab)$/;
const WAY_OUT = "Ctrl+M";

const field = byId("keyboard", HTMLTextAreaElement);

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
  if (key.length > 1) {
    const name = key.replace("Arrow", "");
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
  if (!name || !shown) return;
  if (ALWAYS_THEIRS.test(name) || (!shown.takesAllKeys && USUALLY_THEIRS.test(name))) return;
  event.preventDefault();
  if (name === WAY_OUT) byId("files-button").focus();
  else press(name, letter);
});

/** What dead keys and a tablet's keyboard type comes with no usable keydown. */
function takeTyped() {
  for (const character of field.value) press(character === "\n" ? "Enter" : character);
  field.value = "";
}

field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || takeTyped());
field.addEventListener("compositionend", takeTyped);
field.addEventListener("blur", () => (field.inputMode = "none"));

byId("letters").addEventListener("click", () => {
  const wanted = field.inputMode === "none" ? "text" : "none";
  field.blur();
  field.inputMode = wanted;
  focusScreen();
});
