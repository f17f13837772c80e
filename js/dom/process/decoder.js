// Video for rastra/dom. A script that reads a frame must wait for it, and Node cannot wait for a program in
// mid-script. So a thread, which is this same file, tends ffmpeg while the script's own thread blocks.
'use strict';

const { MessageChannel, Worker, receiveMessageOnPort, workerData } = require('node:worker_threads');

/** @typedef {{ port: import('node:worker_threads').MessagePort, answered: Int32Array }} Line */

const PATIENCE_MS = 120_000;

/** @type {Line | undefined} */
let line;

/** @returns {Line} */
function startThread() {
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, answered }, transferList: [port2], execArgv: [] };
  new Worker(__filename, options).unref();
  return { port: port1, answered };
}

/** @type {import('../video/clip').AskDecoder} */
function askDecoder(request, body) {
  const { port, answered } = line ??= startThread();
  Atomics.store(answered, 0, 0);
  port.postMessage({ request, body });
  Atomics.wait(answered, 0, 0, PATIENCE_MS);
  const reply = receiveMessageOnPort(port);
  if (reply) return reply.message;
  port.close();
  line = undefined;
  return { head: { problem: `ffmpeg gave no answer in ${PATIENCE_MS / 1000} s` } };
}

/** @param {Line} line */
function serve({ port, answered }) {
  const { Decoders } = require('../ffmpeg');
  const decoders = new Decoders((program) => [program]);
  port.on('close', () => decoders.close());
  port.on('message', async ({ request, body }) => {
    port.postMessage(await decoders.answer(request, body));
    Atomics.store(answered, 0, 1);
    Atomics.notify(answered, 0);
  });
}

if (require.main === module) serve(workerData);

module.exports = { askDecoder };
