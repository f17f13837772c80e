// The packets that pass between a page's process and its parent: two 32-bit lengths, a JSON head, and a body
// of bytes. The parent's calls go to the child's standard input. All else uses descriptor 3, on which the
// child blocks: so what it said before it hung has arrived, and it can wait for a file in mid-script.
'use strict';

/** @typedef {{ head: any, body: Buffer }} Packet */

const CHANNEL_DESCRIPTOR = 3;
const PREFIX_BYTES = 8;
const MAX_HEAD_BYTES = 256 << 20;
/** The pixels of the largest canvas. */
const MAX_BODY_BYTES = 1 << 30;

/**
 * The pieces to write, in order.
 * @param {object} head
 * @param {Uint8Array} body
 */
function encodePacket(head, body = new Uint8Array()) {
  const text = ' '.repeat(PREFIX_BYTES) + JSON.stringify(head);
  // The body starts on a whole word, so that pixels can be read as words where they lie.
  const start = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
  start.writeUInt32LE(start.length - PREFIX_BYTES, 0);
  start.writeUInt32LE(body.length, 4);
  return body.length > 0 ? [start, body] : [start];
}

/** Cuts a stream of bytes into packets. */
class PacketReader {
  /** @type {Buffer[]} */
  #chunks = [];
  #held = 0;
  #needed = PREFIX_BYTES;

  /**
   * Returns the packets that these bytes complete. Throws on what is no packet.
   * @param {Buffer} chunk
   */
  push(chunk) {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    if (this.#held < this.#needed) return [];

    /** @type {Packet[]} */
    const packets = [];
    let bytes = Buffer.concat(this.#chunks);
    this.#needed = PREFIX_BYTES;
    while (bytes.length >= PREFIX_BYTES) {
      const [headBytes, bodyBytes] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
      if (headBytes > MAX_HEAD_BYTES || bodyBytes > MAX_BODY_BYTES) throw new RangeError('it is too large');
      const bodyStart = PREFIX_BYTES + headBytes;
      const end = bodyStart + bodyBytes;
      if (bytes.length < end) {
        this.#needed = end;
        break;
      }
      const head = JSON.parse(bytes.toString('utf8', PREFIX_BYTES, bodyStart));
      packets.push({ head, body: bytes.subarray(bodyStart, end) });
      bytes = bytes.subarray(end);
    }
    this.#chunks = [bytes];
    this.#held = bytes.length;
    return packets;
  }
}

module.exports = { CHANNEL_DESCRIPTOR, MAX_BODY_BYTES, PacketReader, encodePacket };
