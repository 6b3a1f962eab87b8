// The video card: turns video memory into pixels, the same ones as pictures/rendering.py gives.
import { fromBase64, settings } from "../dom.js";

const GLYPHS = fromBase64(settings.font);
const COLOURS = asPixels(settings.palette);
const SCAN_LINES = 400;
const BLINK = 0x80;

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box right and bottom are outside it */

/** @param {number[][]} palette */
function asPixels(palette) {
  return new Uint32Array(Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
}

/**
 * The size of the whole picture and of a cell, and where the text lies.
 * @param {Frame} frame
 */
export function layoutOf({ columns, rows, image, graphics }) {
  if (graphics) {
    const [width, height] = graphics;
    return { width, height, left: 0, top: 0, cellWidth: width / columns, cellHeight: height / rows };
  }
  const cellWidth = columns === 40 ? 18 : 9;
  const cellHeight = rows >= 50 ? 8 : 16;
  const width = Math.max(columns * cellWidth, image?.[0] ?? 0);
  const top = image ? Math.max(SCAN_LINES, image[1]) : 0;
  const left = (width - columns * cellWidth) >> 1;
  return { width, height: top + rows * cellHeight, left, top, cellWidth, cellHeight };
}

export class VideoCard {
  picture = new ImageData(1, 1);
  #pixels = new Uint32Array();
  #layout = "";
  /** What each cell was last drawn as. */
  #drawn = new Int32Array();

  /**
   * Draw what differs from the last frame, and give the box round it.
   * @param {Frame} frame
   * @param {boolean} cursorLit
   * @param {boolean} blinkLit
   * @param {boolean} isNew false when only the blinking has moved on
   * @returns {Box | undefined}
   */
  draw(frame, cursorLit, blinkLit, isNew) {
    const layout = layoutOf(frame);
    const { width, height, left, top, cellWidth, cellHeight } = layout;
    const box = { left: width, top: height, right: 0, bottom: 0 };
    if (this.#layout !== JSON.stringify([layout, frame.wideRows])) {
      this.#layout = JSON.stringify([layout, frame.wideRows]);
      this.picture = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.picture.data.buffer).fill(COLOURS[0]);
      this.#drawn = new Int32Array(frame.characters.length).fill(-1);
      grow(box, 0, 0, width, height);
    }
    if (frame.graphics) {
      if (isNew) this.#drawGraphics(frame.graphics, box);
      return box.right ? box : undefined;
    }
    if (frame.image && isNew) {
      this.#drawImage(frame.image, frame.columns * cellWidth, top);
      grow(box, 0, 0, width, top);
    }
    const cursor = frame.cursor && cursorLit ? (frame.cursor[1] - 1) * frame.columns + frame.cursor[0] - 1 : -1;
    for (let row = 0; row < frame.rows; row++) {
      const step = row < frame.wideRows ? 2 : 1;
      for (let column = 0; column < frame.columns; column += step) {
        const place = row * frame.columns + column;
        const attribute = frame.attributes[place];
        const character = attribute & BLINK && !blinkLit ? 0x20 : frame.characters[place];
        const hasCursor = place === cursor && step === 1;
        const look = (Number(hasCursor) << 16) | (attribute << 8) | character;
        if (this.#drawn[place] === look) continue;
        this.#drawn[place] = look;
        const [x, y] = [left + column * cellWidth, top + row * cellHeight];
        this.#drawCell(y * width + x, character, attribute, hasCursor, (step * cellWidth) / 9, cellHeight);
        grow(box, x, y, step * cellWidth, cellHeight);
      }
    }
    return box.right ? box : undefined;
  }

  /**
   * @param {number} start the cell's first pixel
   * @param {number} character
   * @param {number} attribute
   * @param {boolean} hasCursor
   * @param {number} dotWidth
   * @param {number} height
   */
  #drawCell(start, character, attribute, hasCursor, dotWidth, height) {
    const [ink, paper] = [COLOURS[attribute & 15], COLOURS[(attribute >> 4) & 7]];
    const glyph = (height === 8 ? 256 * 16 : 0) + character * height;
    const joins = Number(character >= 0xc0 && character < 0xe0); // the card repeats their eighth column
    const cursorTop = height === 8 ? 6 : 13;
    const [pixels, width] = [this.#pixels, this.picture.width];
    for (let line = 0; line < height; line++) {
      const bits = GLYPHS[glyph + line];
      const dots = hasCursor && (line === cursorTop || line === cursorTop + 1) ? 0x1ff : (bits << 1) | (bits & joins);
      for (let x = 0; x < 9 * dotWidth; x++) {
        pixels[start + line * width + x] = dots & (0x100 >> (x / dotWidth)) ? ink : paper;
      }
    }
  }

  /**
   * @param {NonNullable<Frame["graphics"]>} graphics
   * @param {Box} box it grows round what has changed
   */
  #drawGraphics([width, height, colours, palette], box) {
    const [pixels, looks] = [this.#pixels, asPixels(palette)];
    for (let y = 0; y < height; y++) {
      let [first, last] = [-1, -1];
      for (let x = 0, place = y * width; x < width; x++, place++) {
        if (pixels[place] === looks[colours[place]]) continue;
        pixels[place] = looks[colours[place]];
        if (first < 0) first = x;
        last = x;
      }
      if (first >= 0) grow(box, first, y, last - first + 1, 1);
    }
  }

  /**
   * Magnified a whole number of times, in the middle of the rows above the text.
   * @param {NonNullable<Frame["image"]>} image
   * @param {number} textWidth
   * @param {number} height
   */
  #drawImage([across, down, colours], textWidth, height) {
    const [pixels, width] = [this.#pixels, this.picture.width];
    const zoom = Math.max(1, Math.floor(Math.min(textWidth / across, SCAN_LINES / down)));
    const corner = ((height - down * zoom) >> 1) * width + ((width - across * zoom) >> 1);
    pixels.fill(COLOURS[0], 0, height * width);
    for (let y = 0; y < down; y++) {
      const start = corner + y * zoom * width;
      for (let x = 0; x < across * zoom; x++) pixels[start + x] = COLOURS[colours[y * across + Math.floor(x / zoom)]];
      for (let line = 1; line < zoom; line++) pixels.copyWithin(start + line * width, start, start + across * zoom);
    }
  }
}

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function grow(box, x, y, width, height) {
  box.left = Math.min(box.left, x);
  box.top = Math.min(box.top, y);
  box.right = Math.max(box.right, x + width);
  box.bottom = Math.max(box.bottom, y + height);
}
