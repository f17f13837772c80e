// canPlayType. The answers are the same with any ffmpeg or none, so that a page takes the same path on every
// machine, and one that needs ffmpeg says so. HEVC is not offered, since its alpha would be lost.
'use strict';

const { MIMEType } = require('node:util');

/** @type {Record<string, RegExp | undefined>} The codecs of each container. Sound is passed over. */
const CODECS = {
  'video/mp4': /^(avc[13]|vp09|av01|mp4a|mp3|opus|flac)(\.|$)/i,
  'video/webm': /^(vp0?[89]|av01|vorbis|opus)(\.|$)/i,
  'video/ogg': /^(theora|vp8|vorbis|opus|flac)$/i,
};

/**
 * @param {string} text
 * @returns {CanPlayTypeResult}
 */
function canPlayType(text) {
  let type;
  try {
    type = new MIMEType(text);
  } catch {
    return '';
  }
  const known = CODECS[type.essence];
  const codecs = type.params.get('codecs');
  if (!known) return '';
  if (!codecs) return 'maybe';
  return codecs.split(',').every((codec) => known.test(codec.trim())) ? 'probably' : '';
}

module.exports = { canPlayType };
