// The fuzz target for what a page's process sends its parent. A real page is run once and its packets are
// kept. After that a stand-in for the process sends them again, with the edits that an input spells out,
// while the parent loads, advances and explains the page. It may fail only with a PageError or a UsageError.
//
// An input is a byte of flags and then five bytes for each edit: two for the place, one for the kind of edit,
// and two for its argument.
'use strict';

const assert = require('node:assert/strict');
const { EventEmitter } = require('node:events');
const path = require('node:path');
const { PacketReader, encodePacket } = require('../../js/page/channel');
const { PageError, UsageError } = require('../../js/page/errors');
const spares = require('../../js/page/spares');

const { takeProcess } = spares;
let startProcess;
spares.takeProcess = (settings) => startProcess(settings); // Before connection.js reads it.
const { explain } = require('../../js/page/explanation');
const { Session } = require('../../js/page/session');

const ROOT = path.join(__dirname, 'page');
const WANTS_REPORT = 1;
const IN_SMALL_PIECES = 2;
const EDIT_BYTES = 5;
/** Edits of this kind and above change a byte of a packet as it is sent. */
const FIRST_DAMAGE = 0xfc;
const MARKUP = '<img src=injected>';
/** Longer lists are of names, and would get nearly all of the edits. */
const LONGEST_LIST = 12;

const ODD_VALUES = [
  null, true, false, 0, 1, -1, 0.5, 7, 2 ** 16, 2 ** 31, 2 ** 53 - 1, -1e308,
  '', ' ', '\n', '\0', '\x1b[2J', '\ud800', '__proto__', 'constructor', 'toString', '(', '[a-', '$&', '%',
  '%00', '../fuzz.h', MARKUP, `"'></script>${MARKUP}`, 'a '.repeat(3000),
  [], [null], [[]], {}, { length: 2 ** 32 }, { toString: null, valueOf: null }, { ask: 'frame' },
];
const SPARE_KEYS = ['video', 'usage', 'text', 'method', 'headers', 'gl', 'frames', 'range', 'toJSON', 'then'];

async function visit(report) {
  const session = new Session(path.join(ROOT, 'index.html'), { root: ROOT });
  const allow = (error) => {
    if (!(error instanceof PageError || error instanceof UsageError)) throw error;
  };
  try {
    await session.load().catch(allow);
    await session.advance(1).catch(allow);
    await session.requirePicture().catch(allow);
    return await explain(session, { pixel: { x: 1, y: 6 }, report }).catch(allow);
  } finally {
    await session.close();
    for (const file of session.served) assert.ok(file.startsWith(ROOT + path.sep), `${file} was served`);
  }
}

/** For each process of a visit, and each call on it, the packets that were sent. */
async function record() {
  const processes = [];
  startProcess = (settings) => {
    const child = takeProcess(settings);
    const calls = [[]];
    const reader = new PacketReader();
    processes.push(calls);
    child.channel.on('data', (chunk) => {
      for (const { head, body } of reader.push(chunk)) {
        calls.at(-1).push({ head, body: body.toString('base64') });
        if (head.kind === 'result') calls.push([]);
      }
    });
    return child;
  };
  assert.ok((await visit(true)).report);
  const shorten = (key, value) => (typeof value?.[LONGEST_LIST] === 'string' && Array.isArray(value)
    ? value.slice(0, LONGEST_LIST)
    : value);
  return JSON.stringify(processes, shorten);
}

/** Every owner and key within `value`. */
function placesIn(value, places = []) {
  for (const key of value && typeof value === 'object' ? Object.keys(value) : []) {
    places.push([value, key]);
    placesIn(value[key], places);
  }
  return places;
}

const EDITS = [
  ({ owner, key, odd }) => (owner[key] = odd),
  ({ owner, key, odd }) => (owner[key] = odd),
  ({ owner, key, other }) => (owner[key] = other),
  ({ owner, key }) => (Array.isArray(owner) ? owner.splice(key, 1) : delete owner[key]),
  ({ owner, key }) => Array.isArray(owner) && owner.push(structuredClone(owner[key])),
  ({ owner, key, number }) => (owner[key] = owner[key]?.slice?.(0, number % 64) ?? number % 16),
  ({ owner, key, odd }) => [owner[key], odd].every((text) => typeof text === 'string') && (owner[key] += odd),
  ({ owner, number, odd }) => (owner[SPARE_KEYS[(number >> 8) % SPARE_KEYS.length]] = odd),
];

function edited(recording, data) {
  const processes = JSON.parse(recording);
  const packets = processes.flat(2);
  const places = packets.flatMap((packet) => placesIn(packet));
  for (let at = 1; at + EDIT_BYTES <= data.length; at += EDIT_BYTES) {
    const [owner, key] = places[data.readUInt16LE(at) % places.length];
    const kind = data[at + 2];
    const number = data.readUInt16LE(at + 3);
    const [otherOwner, otherKey] = places[number % places.length];
    const [odd, other] = structuredClone([ODD_VALUES[number % ODD_VALUES.length], otherOwner[otherKey]]);
    if (kind < FIRST_DAMAGE) EDITS[kind % EDITS.length]({ owner, key, number, odd, other });
    else packets[data[at] % packets.length].damage = data.subarray(at + 3, at + 5);
  }
  return processes;
}

/** Answers each call with the next packets, in pieces. It ends when the parent could only wait in vain. */
class StandIn {
  #calls;
  #pieceBytes;
  #queue = [];
  #replies = new PacketReader();
  ended = new Promise((resolve) => (this.kill = () => resolve('the page has ended')));
  input = { write: () => this.#send(this.#calls.shift() ?? []) };
  channel = Object.assign(new EventEmitter(), {
    writableLength: 0,
    write: (piece) => this.#replies.push(piece).length > 0 && this.#send(this.#queue),
  });

  constructor(calls, pieceBytes) {
    this.#calls = calls;
    this.#pieceBytes = pieceBytes;
  }

  keepAlive() {}

  limitMemory() {}

  #send(packets) {
    this.#queue = packets;
    setImmediate(() => {
      for (let packet; (packet = packets.shift());) {
        const body = Buffer.from(typeof packet.body === 'string' ? packet.body : '', 'base64');
        const bytes = Buffer.concat(encodePacket(packet.head, body));
        if (packet.damage) bytes[packet.damage[0] % bytes.length] = packet.damage[1];
        for (let at = 0; at < bytes.length; at += this.#pieceBytes) {
          this.channel.emit('data', bytes.subarray(at, at + this.#pieceBytes));
        }
        if (packet.damage) break;
        if (['request', 'result', 'failure'].includes(packet.head?.kind)) return;
      }
      this.kill();
    });
  }
}

let recording;

/** Gives the explanation, if the parent got as far. */
async function fuzz(data) {
  globalThis.fetch = () => process.abort(); // No host is allowed, and the parent would catch an exception.
  recording ??= await record();
  const processes = edited(recording, data);
  startProcess = () => new StandIn(processes.shift() ?? [], data[0] & IN_SMALL_PIECES ? 61 : 1 << 16);
  const explanation = await visit(Boolean(data[0] & WANTS_REPORT));
  assert.ok(!explanation?.report?.includes(MARKUP), 'the report has markup from the page');
  return explanation;
}

module.exports = { fuzz };
