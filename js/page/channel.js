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
 * About how many bytes of the heap each of JSON's marks stands for, once it is parsed. A colon's share also
 * keeps an object under 2^23 properties, past which V8 all but stops.
 */
const PARSED_BYTES = { ',': 16, '"': 16, ':': 112, '[': 64, '{': 64 };
const MAX_PARSED_BYTES = 1 << 30;
const [QUOTE, BACKSLASH] = Buffer.from('"\\');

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

/**
 * A process whose heap overflows cannot catch that, so what `[[],[],...]` would grow to is weighed first.
 * @param {Buffer} json
 */
function parseHead(json) {
  if (json.length * PARSED_BYTES['['] > MAX_PARSED_BYTES) {
    const costs = Uint8Array.from({ length: 256 }, (_, byte) =>
      Reflect.get(PARSED_BYTES, String.fromCharCode(byte)) ?? 0);
    for (let i = 0, total = 0; i < json.length; i++) {
      total += costs[json[i]];
      if (total > MAX_PARSED_BYTES) throw new RangeError('it has too many values');
      if (json[i] !== QUOTE) continue;
      while (++i < json.length && json[i] !== QUOTE) i += Number(json[i] === BACKSLASH);
    }
  }
  return JSON.parse(json.toString());
}

/**
 * What a head gives as text, cut to size.
 * @param {unknown} value
 */
function textOf(value, most = 1 << 20) {
  if (typeof value !== 'string') throw new TypeError('it lacks its text');
  if (value.length <= most) return value;
  // A slice alone would keep the whole string alive.
  return structuredClone(`${value.slice(0, most)}... and ${value.length - most} more characters`);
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
      const head = parseHead(bytes.subarray(PREFIX_BYTES, bodyStart));
      packets.push({ head, body: bytes.subarray(bodyStart, end) });
      bytes = bytes.subarray(end);
    }
    this.#chunks = [bytes];
    this.#held = bytes.length;
    return packets;
  }
}

module.exports = { CHANNEL_DESCRIPTOR, MAX_BODY_BYTES, PacketReader, encodePacket, textOf };
