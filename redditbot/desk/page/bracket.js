// The engine's SVG of a bracket, as PNG pictures.

import { h } from "./dom.js";
import { Problem } from "./engine.js";

// The largest canvas that every phone can draw. Such a PNG is far below Reddit's 20 MB.
const LONGEST_SIDE = 4096;
const SHARPEST = 2;
const SMALLEST_LEGIBLE = 0.85;
// Parts overlap, so that a name cut by one edge is whole in the next part.
const OVERLAP = 80;

/**
 * One picture, or for a bracket too tall to read in one, its parts from top to bottom.
 * @param {string} svg
 */
export async function bracketPictures(svg) {
  const image = h("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  try {
    await image.decode();
    const { naturalWidth: wide, naturalHeight: high } = image;
    const fitting = Math.max(LONGEST_SIDE / high, SMALLEST_LEGIBLE);
    const scale = Math.min(SHARPEST, LONGEST_SIDE / wide, fitting);
    const [width, height] = [Math.floor(wide * scale), Math.floor(high * scale)];
    const count = Math.ceil((height - OVERLAP) / (LONGEST_SIDE - OVERLAP));
    const step = Math.floor((height - OVERLAP) / count);
    const canvas = h("canvas", { width, height: step + OVERLAP });
    const pictures = [];
    for (let part = 0; part < count; part++) {
      const context = canvas.getContext("2d", { alpha: false });
      context?.drawImage(image, 0, -part * step, width, height);
      /** @type {Blob | null} */
      const picture = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
      if (!context || !picture) throw new Problem("This browser could not draw the bracket.");
      pictures.push(picture);
    }
    return pictures;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
