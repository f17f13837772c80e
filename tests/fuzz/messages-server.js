// The other end of messages_fuzz.c: runs each input that it is sent, and answers with V8's counts of the
// blocks of js/ that ran. A finding is an uncaught error.
'use strict';

const inspector = require('node:inspector/promises');
const path = require('node:path');
const { pathToFileURL } = require('node:url');

const COUNTERS = 1 << 14;
const SOURCES = pathToFileURL(path.join(__dirname, '../../js/')).href;

/** Each block gets a counter when it is first seen. */
const slots = new Map();

function countersFrom(scripts) {
  const counters = new Uint8ClampedArray(COUNTERS);
  for (const { url, functions } of scripts.filter((script) => script.url.startsWith(SOURCES))) {
    // V8 lists a block only where its count differs from that of the code around it, so 0 is news too.
    for (const { startOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
      const block = `${url} ${startOffset}`;
      if (!slots.has(block)) slots.set(block, slots.size % COUNTERS);
      counters[slots.get(block)] = count + 1;
    }
  }
  return new Uint8Array(counters.buffer);
}

async function serve() {
  const session = new inspector.Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  // Only code that is compiled from here on has counters.
  const { PacketReader } = require('../../js/page/channel');
  const { fuzz } = require('./messages-target');

  const reader = new PacketReader();
  for await (const chunk of process.stdin) {
    for (const { body } of reader.push(chunk)) {
      await fuzz(body);
      const { result } = await session.post('Profiler.takePreciseCoverage');
      process.stdout.write(countersFrom(result));
    }
  }
}

serve();
