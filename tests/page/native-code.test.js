// What a page could ask of the kernel if it ran native code, as koffi lets these programs do.
// The only other process that they name is one of the test's own.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const { constants: { errno: { EACCES, ENOSYS } } } = require('node:os');
const { after, test } = require('node:test');
const { watchMemory } = require('../../js/page/memory');
const { LAUNCHER } = require('../../js/page/sandbox');
const { eventually } = require('./support');

const other = spawn('/bin/cat');
after(() => other.stdin.end());

// Each call is a function of the C library and its arguments. Gives each one's errno, or 0 if it succeeded.
function errorsOf(calls, options = []) {
  function program(list) {
    const koffi = require('koffi');
    const libc = koffi.load('libc.so.6');
    const errors = list.map(([name, ...args]) => {
      const types = args.map((value) => typeof value === 'string' ? 'str' : 'long');
      return libc.func(name, 'int', types)(...args) === -1 ? koffi.errno() : 0;
    });
    fs.writeSync(1, JSON.stringify(errors));
    // At an ordinary exit koffi calls fsync, and hangs if that is refused.
    libc.func('void _exit(int)')(0);
  }
  const node = [process.execPath, '-e', `(${program})(${JSON.stringify(Object.values(calls))})`];
  const output = execFileSync(LAUNCHER, ['--execute', '/', ...options, '--', ...node], { cwd: __dirname });
  return Object.fromEntries(JSON.parse(output).map((error, i) => [Object.keys(calls)[i], error]));
}

function assertAll(expected, calls, options) {
  const wanted = Object.fromEntries(Object.keys(calls).map((name) => [name, expected]));
  assert.deepEqual(errorsOf(calls, options), wanted);
}

test('no call reaches another process, makes one, or leaves anything behind', () => {
  assertAll(ENOSYS, {
    tgkill: ['tgkill', other.pid, other.pid, 0],
    sigqueue: ['sigqueue', other.pid, 0, 0],
    F_SETOWN: ['fcntl', 0, 8, other.pid],
    FIOSETOWN: ['ioctl', 0, 0x8901, 0],
    pidfd_open: ['syscall', 434, other.pid, 0],
    PTRACE_SEIZE: ['ptrace', 0x4206, other.pid, 0, 0],
    process_vm_readv: ['process_vm_readv', other.pid, 0, 0, 0, 0, 0],
    prlimit: ['prlimit', other.pid, 0, 0, 0],
    setpriority: ['setpriority', 0, other.pid, 19],
    clone: ['syscall', process.arch === 'x64' ? 56 : 220, 0, 0],
    clone3: ['syscall', 435, 0, 0],
    unshare: ['unshare', 0],
    PR_SET_PDEATHSIG: ['prctl', 1, 0],
    socketpair: ['socketpair', 1, 1, 0, 0],
    io_uring_setup: ['syscall', 425, 0, 0],
    openat2: ['syscall', 437, -1, 0, 0, 0],
    F_SETLK: ['fcntl', 0, 6, 0],
    F_SETLEASE: ['fcntl', 0, 1024, 0],
    flock: ['flock', -1, 0],
    inotify: ['inotify_init1', 0],
    shmget: ['shmget', 0, 0, 0],
    memfd_create: ['memfd_create', '', 0],
  });
});

test("/proc opens neither another process's memory nor its descriptors, though all may be read", () => {
  const open = (name) => ['open', `/proc/${other.pid}/${name}`, fs.constants.O_RDONLY];
  assertAll(EACCES, { mem: open('mem'), environ: open('environ'), descriptor: open('fd/0') });
});

test('only memory that is counted can be mapped, but for what a GPU driver shares', () => {
  const [SHARED, PRIVATE, ANONYMOUS, GROWSDOWN, HUGETLB] = [1, 2, 0x20, 0x100, 0x40000];
  const map = (flags) => ['mmap', 0, 4096, 3, flags | ANONYMOUS, -1, 0];
  const calls = {
    private: map(PRIVATE), shared: map(SHARED), stack: map(PRIVATE | GROWSDOWN), huge: map(PRIVATE | HUGETLB),
  };
  const expected = { private: 0, shared: ENOSYS, stack: ENOSYS, huge: ENOSYS };
  assert.deepEqual(errorsOf(calls), expected);
  assert.deepEqual(errorsOf(calls, ['--gpu', '/dev/null']), { ...expected, shared: 0 });
});

// Runs a script until its status in /proc matches, and expects it to be found over a limit of 64 MiB.
async function assertMeasured(t, script, status) {
  const prelude = "const libc = require('koffi').load('libc.so.6'); setInterval(() => {}, 1000);";
  const child = spawn(process.execPath, ['-e', prelude + script], { cwd: __dirname });
  t.after(() => child.kill('SIGKILL'));
  await eventually(() => assert.match(fs.readFileSync(`/proc/${child.pid}/status`, 'utf8'), status));
  let hasExceeded = false;
  t.after(watchMemory(child.pid, 64, () => (hasExceeded = true)));
  await eventually(() => assert.ok(hasExceeded));
}

test('a process whose first thread has ended is still measured', (t) => assertMeasured(t, `
  globalThis.held = Buffer.alloc(64 << 20, 1);
  const SYS_exit = process.arch === 'x64' ? 60 : 93;
  libc.func('long syscall(long, long)')(SYS_exit, 0);`, /zombie/));

test("the kernel's tables for memory that is only read are measured", (t) => assertMeasured(t, `
  const [size, READ, PRIVATE_AND_ANONYMOUS, NOHUGEPAGE] = [2 ** 40, 1, 0x22, 15];
  const map = libc.func('long mmap(long, long, int, int, int, long)');
  const start = map(0, size, READ, PRIVATE_AND_ANONYMOUS, -1, 0);
  libc.func('int madvise(long, long, int)')(start, size, NOHUGEPAGE);
  const read = libc.func('long strlen(long)');
  for (let at = 0; at < size; at += size / 20000) read(start + Math.floor(at));
  process.title = 'done';`, /^Name:\sdone/));
