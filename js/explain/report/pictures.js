// Turns a recording's pictures into data: URLs, within a budget. Colour and alpha are two images, since the
// colour under a transparent pixel matters to whoever is debugging, and a browser would throw it away.
'use strict';

/** @typedef {{ width: number, height: number, data: Uint8Array }} Raw */
/** @typedef {{ width: number, height: number, color: string, alpha?: string, exact: boolean }} Encoded */

/** Characters of URLs. Pictures are exact until the first figure is spent, and left out after the second. */
const BUDGET = { exact: 4 << 20, all: 12 << 20 };
const LARGEST_SIDE = 2048;

/**
 * @param {Raw} picture
 * @param {boolean} exact
 * @returns {Promise<Encoded>}
 */
async function encode({ width, height, data }, exact) {
  const sharp = require('sharp');
  const size = { width: LARGEST_SIDE, height: LARGEST_SIDE, fit: 'inside', withoutEnlargement: true };
  const color = Buffer.alloc(width * height * 3);
  const alpha = Buffer.alloc(width * height);
  for (let i = 0; i < alpha.length; i++) {
    for (let channel = 0; channel < 3; channel++) color[3 * i + channel] = data[4 * i + channel];
    alpha[i] = data[4 * i + 3];
  }
  /** @type {(bytes: Buffer, channels: 1 | 3) => Promise<string>} */
  const urlOf = async (bytes, channels) => {
    const image = sharp(bytes, { raw: { width, height, channels }, limitInputPixels: false });
    const file = await image
      .resize(/** @type {import('sharp').ResizeOptions} */ (size))
      .webp({ lossless: exact, quality: exact ? 20 : 75, effort: 1 })
      .toBuffer();
    return `data:image/webp;base64,${file.toString('base64')}`;
  };
  const isOpaque = alpha.every((value) => value === 255);
  return {
    width,
    height,
    exact,
    color: await urlOf(color, 3),
    alpha: isOpaque ? undefined : await urlOf(alpha, 1),
  };
}

/**
 * A picture that is left out, or whose pixels were not sent, is null.
 * @param {import('../evidence').Recording | undefined} recording
 * @param {Raw | undefined} final
 */
async function encodePictures(recording, final) {
  const { pictures: sizes = [], pixels = Buffer.alloc(0) } = recording ?? {};
  let offset = 0;
  const raws = sizes.map(({ width, height }) => ({
    width,
    height,
    data: pixels.subarray(offset, (offset += width * height * 4)),
  }));

  /** @type {(Encoded | null)[]} */
  const pictures = raws.map(() => null);
  let spent = 0;
  // From the last, which is the one that its reader has seen.
  for (const [index, raw] of [...raws.entries()].reverse()) {
    if (spent > BUDGET.all || raw.data.length === 0 || raw.data.length !== raw.width * raw.height * 4)
      continue;
    const picture = await encode(raw, spent < BUDGET.exact);
    spent += picture.color.length + (picture.alpha?.length ?? 0);
    pictures[index] = picture;
  }
  return { pictures, final: final && raws.length === 0 ? await encode(final, true) : undefined };
}

module.exports = { encodePictures };
