// The system's clipboard. What is copied in the machine goes to it, and every paste comes from it.
import { byId } from "../dom.js";
import { on, send } from "../machine.js";

const LONGEST_PASTE = 1 << 20;

/** The machine's copies are numbered. Until the latest is known to the system, the machine pastes its own. */
const copies = { made: 0, known: 0 };

/**
 * Unlike navigator.clipboard, this also works on a school's plain http server.
 * @param {string} text
 */
function copyOut(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  addEventListener("copy", fill);
  const isDone = document.execCommand("copy");
  removeEventListener("copy", fill);
  return isDone;
}

on("copied", ({ text, number }) => {
  copies.made = number;
  if (copyOut(text)) copies.known = number;
});
on("ejected", () => Object.assign(copies, { made: 0, known: 0 }));

// Something newer may be copied in another window.
addEventListener("blur", () => (copies.known = copies.made));

byId("keyboard").addEventListener("paste", (event) => {
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  send({ kind: "paste", text: text.slice(0, LONGEST_PASTE).toWellFormed(), copies: copies.known });
});
