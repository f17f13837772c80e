// A page's limit on memory. The parent measures what the process really holds, which covers the heap,
// buffers, WebAssembly, images and contexts alike, and can say what went wrong. A busy parent measures late,
// so the kernel keeps a ceiling too. That one counts memory which was never touched, and must be looser.
'use strict';

const fs = require('node:fs');
const { availableParallelism } = require('node:os');
// The globals may be a test's fakes.
const { setInterval, clearInterval } = require('node:timers');

const MIB = 2 ** 20;
/** A page can fill about 50 MiB in this time. */
const INTERVAL_MS = 25;
/** MiB that are reserved and hardly used: by Node and the libraries, and for their stacks on each core. */
const RESERVED = { once: 1024, eachCore: 32 };

/**
 * The launcher's arguments for the ceiling.
 * @param {number} limit In MiB.
 */
function ceilingFor(limit) {
  const bytes = Math.ceil(2 * limit + RESERVED.once + availableParallelism() * RESERVED.eachCore) * MIB;
  return ['--memory', String(Math.min(bytes, Number.MAX_SAFE_INTEGER))];
}

/**
 * In MiB, without the files that it has mapped, which all processes share.
 * @param {string} task A thread's folder in /proc. One that has ended tells of none.
 */
function memoryIn(task) {
  const status = fs.readFileSync(`${task}/status`, 'latin1');
  const sizes = status.matchAll(/^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s*(\d+)/gm);
  return [...sizes].reduce((sum, [, kibibytes]) => sum + Number(kibibytes), 0) / 1024;
}

/**
 * A process can live on without its first thread.
 * @param {number} pid
 */
function memoryOf(pid) {
  try {
    const tasks = `/proc/${pid}/task`;
    return memoryIn(`/proc/${pid}`) || memoryIn(`${tasks}/${fs.readdirSync(tasks).at(-1)}`);
  } catch {
    return 0; // It has just ended, or this process is out of descriptors for the moment.
  }
}

/**
 * Watches until the returned function is called. It keeps no program from exiting.
 * @param {number} pid
 * @param {number} limit In MiB.
 * @param {() => void} onExcess
 */
function watchMemory(pid, limit, onExcess) {
  const timer = setInterval(() => memoryOf(pid) > limit && onExcess(), INTERVAL_MS).unref();
  return () => clearInterval(timer);
}

/** @param {number} limit */
function describeExcess(limit) {
  return `the page ran out of memory: its limit is ${limit} MiB, which --memory or \`memory\` raises`;
}

module.exports = { ceilingFor, describeExcess, watchMemory };
