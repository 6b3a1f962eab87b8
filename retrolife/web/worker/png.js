// Pictures that a program saves. There is no Pillow here, so a canvas encodes them.

/**
 * @param {number} width
 * @param {number} height
 * @param {Bytes[]} bands whole rows, a byte a pixel
 * @param {number[][]} palette
 */
export async function png(width, height, bands, palette) {
  const colours = new Uint32Array(Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
  try {
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext("2d");
    let top = 0;
    for (const band of bands) {
      const image = new ImageData(width, band.length / width);
      const pixels = new Uint32Array(image.data.buffer);
      for (let place = 0; place < band.length; place++) pixels[place] = colours[band[place]];
      context?.putImageData(image, 0, top);
      top += image.height;
    }
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  } catch {
    return undefined; // too large for this browser
  }
}
