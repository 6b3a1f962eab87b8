// The mouse, the wheel, touch, and the buttons for the keys that a tablet lacks.
import { byId } from "../dom.js";
import { focusScreen, press } from "./keyboard.js";
import { send } from "../machine.js";
import { canvas, cellAt, shown } from "./monitor.js";

const NOTCH = 40; // pixels of a touchpad's scrolling
const REPEAT_AFTER = 400; // ms
const REPEAT_EVERY = 80;

/** @type {{ pointer: number, column: number, row: number } | undefined} */
let dragging;
let scrolled = 0;

/**
 * @param {MouseAction} action
 * @param {{ column: number, row: number }} cell
 */
function sendMouse(action, { column, row }) {
  send({ kind: "mouse", action, column, row });
}

// A press must not take the keyboard from the hidden field.
for (const each of [canvas, byId("keys")]) each.addEventListener("mousedown", (event) => event.preventDefault());

canvas.addEventListener("pointerdown", (event) => {
  focusScreen();
  const cell = cellAt(event);
  if (dragging || event.button || !cell?.inside) return;
  canvas.setPointerCapture(event.pointerId);
  dragging = { pointer: event.pointerId, ...cell };
  sendMouse("press", cell);
});

canvas.addEventListener("pointermove", (event) => {
  const cell = cellAt(event);
  if (dragging?.pointer !== event.pointerId || !cell) return;
  if (!cell.inside && !shown?.takesAllKeys) return; // past the text editor's edge, a drag scrolls
  if (cell.column !== dragging.column || cell.row !== dragging.row) sendMouse("drag", Object.assign(dragging, cell));
});

canvas.addEventListener("lostpointercapture", (event) => {
  if (dragging?.pointer !== event.pointerId) return;
  sendMouse("release", dragging);
  dragging = undefined;
});

canvas.addEventListener(
  "wheel",
  (event) => {
    const cell = cellAt(event);
    if (event.ctrlKey || !cell) return; // that zooms the page
    event.preventDefault();
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * NOTCH;
    if (Math.abs(scrolled) < NOTCH) return;
    sendMouse(scrolled < 0 ? "wheel-up" : "wheel-down", cell);
    scrolled = 0;
  },
  { passive: false },
);

for (const button of byId("keys").querySelectorAll("button")) {
  const name = button.value;
  if (!name) continue;
  let timer = 0;
  const repeat = (/** @type {number} */ after) => {
    press(name);
    if (button.classList.contains("repeats")) timer = setTimeout(repeat, after, REPEAT_EVERY);
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    clearTimeout(timer);
    repeat(REPEAT_AFTER);
  });
  button.addEventListener("lostpointercapture", () => clearTimeout(timer));
  button.addEventListener("click", ({ detail }) => detail || press(name)); // by a keyboard or a screen reader
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
