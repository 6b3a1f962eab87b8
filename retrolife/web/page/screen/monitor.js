// The monitor: shows the card's picture as large as the window allows, and blinks.
import { byId } from "../dom.js";
import { VideoCard, layoutOf } from "./vga.js";

const BLINK_TIME = 267; // ms: sixteen frames at 60 Hz. Characters blink half as fast as the cursor.
const NEAR_WHOLE = 0.93; // a whole magnification is taken if it is this near to the largest

export const canvas = byId("display", HTMLCanvasElement);
const display = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const unscaled = new OffscreenCanvas(1, 1);
const card = new VideoCard();
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Frame | undefined} */
export let shown;
let room = { width: 0, height: 0 }; // in CSS pixels
let blinks = 0;
let blinkTimer = 0;
let paintedThisFrame = false;
let stale = false;

/**
 * The first frame within a refresh of the display is painted at once, and of any others only the last.
 * @param {Frame} frame
 */
export function show(frame) {
  shown = frame;
  stale = true;
  if (!paintedThisFrame) paintLatest();
}

function paintLatest() {
  paintedThisFrame = stale;
  if (!stale || !shown) return;
  stale = false;
  requestAnimationFrame(paintLatest);
  blinks = 0;
  paint(true);
  if (byId("screen").textContent !== shown.text) byId("screen").textContent = shown.text;
  clearInterval(blinkTimer);
  if (!stillness.matches && (shown.cursor || shown.attributes.some((attribute) => attribute & 0x80))) {
    blinkTimer = setInterval(() => {
      blinks++;
      paint(stale);
    }, BLINK_TIME);
  }
}

/** @param {boolean} isNew */
function paint(isNew) {
  if (!shown) return;
  let box = card.draw(shown, blinks % 2 === 0, blinks % 4 < 2, isNew);
  const { width, height } = card.picture;
  const shownHeight = shown.graphics ? (width * 3) / 4 : height;
  if (fit(width, height, shownHeight)) box = { left: 0, top: 0, right: width, bottom: height };
  if (!box) return;
  const [x, y, across, down] = [box.left, box.top, box.right - box.left, box.bottom - box.top];
  const [wider, taller] = [canvas.width / width, canvas.height / height];
  unscaled.getContext("2d")?.putImageData(card.picture, 0, 0, x, y, across, down);
  display.imageSmoothingEnabled = false;
  display.drawImage(unscaled, x, y, across, down, x * wider, y * taller, across * wider, down * taller);
}

/**
 * The canvas holds the picture magnified a whole number of times, and the browser shrinks that a little. So
 * every dot is sharp and as wide as its neighbours, at any size. Says whether the canvas was cleared.
 * @param {number} width
 * @param {number} height
 * @param {number} shownHeight to go with that width: a graphics mode fills a 4:3 monitor, whatever its dots
 */
function fit(width, height, shownHeight) {
  const most = Math.min(room.width / width, room.height / shownHeight) * devicePixelRatio;
  const scale = Math.floor(most) >= most * NEAR_WHOLE ? Math.floor(most) : most;
  const scaleDown = scale * (shownHeight / height);
  const [wider, taller] = [scale, scaleDown].map((each) => Math.max(1, Math.ceil(each)));
  canvas.style.width = `${(width * scale) / devicePixelRatio}px`;
  canvas.style.height = `${(shownHeight * scale) / devicePixelRatio}px`;
  canvas.style.imageRendering = scale === wider && scaleDown === taller ? "pixelated" : "auto";
  const isSameSize = canvas.width === width * wider && canvas.height === height * taller;
  if (isSameSize && unscaled.width === width && unscaled.height === height) return false;
  Object.assign(unscaled, { width, height });
  Object.assign(canvas, { width: width * wider, height: height * taller });
  return true;
}

/**
 * The nearest cell to a pointer, and whether the pointer is on it.
 * @param {MouseEvent} event
 */
export function cellAt({ clientX, clientY }) {
  if (!shown) return undefined;
  const [layout, box] = [layoutOf(shown), canvas.getBoundingClientRect()];
  const across = Math.floor((((clientX - box.left) / box.width) * layout.width - layout.left) / layout.cellWidth) + 1;
  const down = Math.floor((((clientY - box.top) / box.height) * layout.height - layout.top) / layout.cellHeight) + 1;
  const [column, row] = [Math.max(1, Math.min(across, shown.columns)), Math.max(1, Math.min(down, shown.rows))];
  return { column, row, inside: column === across && row === down };
}

new ResizeObserver(([{ contentRect }]) => {
  room = contentRect;
  paint(stale);
}).observe(byId("stage"));

/** Zooming, or moving to another monitor, may change the pixel ratio and nothing else. */
function followPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
  paint(stale);
}
followPixelRatio();
