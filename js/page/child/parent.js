// The child's end of the channel. Everything here blocks until it is done.
'use strict';

const { readSync, writeSync } = require('node:fs');
const { CHANNEL_DESCRIPTOR, PacketReader, encodePacket } = require('../channel');

const reader = new PacketReader();
const scratch = Buffer.allocUnsafe(256 << 10);

/**
 * @param {object} head
 * @param {Uint8Array} [body]
 */
function send(head, body) {
  for (const piece of encodePacket(head, body)) {
    for (let written = 0; written < piece.length;) written += writeSync(CHANNEL_DESCRIPTOR, piece, written);
  }
}

/**
 * Asks for a file. The parent reports a failure, at the given calls.
 * @param {import('./resource').Ask} ask
 * @param {import('./place').Place[]} frames
 * @returns {import('./resource').Resource}
 */
function request({ body, ...ask }, frames) {
  send({ kind: 'request', ...ask, frames }, body);
  const reply = receive();
  return { ...reply.head, body: reply.body };
}

/** @type {import('../../dom/video/clip').AskDecoder} */
function askDecoder(video, body) {
  send({ kind: 'request', url: 'ffmpeg', video }, body);
  return receive();
}

function receive() {
  for (;;) {
    const length = readSync(CHANNEL_DESCRIPTOR, scratch);
    if (length === 0) process.exit();
    const [packet] = reader.push(Buffer.from(scratch.subarray(0, length)));
    if (packet) return packet;
  }
}

module.exports = { askDecoder, request, send };
