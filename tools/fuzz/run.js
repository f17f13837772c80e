// Runs fuzz targets one after another, each going on from its corpus in build/fuzz/corpus. An input that
// shows a fault is written to build/fuzz/findings. `make fuzz` builds the targets first.
//
// Usage: node tools/fuzz/run.js [--seconds N] [TARGET...] [-- LIBFUZZER_OPTION...]
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const ROOT = path.join(__dirname, '../..');
const BUILD = path.join(ROOT, 'build/fuzz');

/** The longest input of each target, in bytes. */
const TARGETS = { glsl: 3000, webgl: 3000, es: 3000, compressed: 800, shader: 4000, ir: 4000, messages: 61 };

/** Writes the words that the front end knows as a dictionary, and gives its path. */
function writeGlslDictionary() {
  const folder = path.join(ROOT, 'src/glsl');
  const files = fs.readdirSync(folder).filter((name) => /^(builtin_|extension|preprocess|token)/.test(name));
  const text = files.map((name) => fs.readFileSync(path.join(folder, name), 'utf8')).join('');
  const words = new Set(text.match(/"[^\s"\\]{2,60}"/g).filter((word) => !word.endsWith('.h"')));
  const file = path.join(BUILD, 'glsl.dict');
  fs.writeFileSync(file, [...words].join('\n'));
  return file;
}

/** Tells whether the target ran out of time without a finding. */
function fuzz(target, seconds, extraOptions) {
  const corpus = path.join(BUILD, 'corpus', target);
  const findings = path.join(BUILD, 'findings');
  for (const folder of [corpus, findings]) fs.mkdirSync(folder, { recursive: true });
  const seeds = [path.join(BUILD, 'seeds', target), path.join(ROOT, 'tests/fuzz/inputs', target)];
  const program = path.join(BUILD, 'tests/fuzz', `fuzz_${target}`);
  const args = [
    `-max_total_time=${seconds}`,
    `-max_len=${TARGETS[target]}`,
    `-artifact_prefix=${findings}/${target}-`,
    '-len_control=0',
    '-entropic=0', // That schedule's bookkeeping can take longer than the inputs do.
    '-timeout=30',
    '-print_final_stats=1',
    ...target === 'glsl' ? [`-dict=${writeGlslDictionary()}`] : [],
    ...extraOptions,
    corpus,
    ...seeds.filter((folder) => fs.existsSync(folder)),
  ];
  const env = {
    // Short histories make allocating quick. A finding that is run by itself has them in full.
    ASAN_OPTIONS: 'allocator_may_return_null=1:malloc_context_size=2:quarantine_size_mb=32',
    UBSAN_OPTIONS: 'print_stacktrace=1',
    CMOCKA_TEST_ABORT: '1',
    RASTRA_THREADS: '1',
    ...process.env,
  };
  console.log(`Fuzzing ${target} for ${seconds} s`);
  const { status, error } = spawnSync(program, args, { env, stdio: 'inherit' });
  if (error) throw error;
  return status === 0;
}

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '60' } },
  allowPositionals: true,
});
const extraOptions = positionals.filter((word) => word.startsWith('-'));
const named = positionals.filter((word) => !word.startsWith('-'));
if (!/^[1-9]\d*$/.test(values.seconds) || named.some((name) => !Object.hasOwn(TARGETS, name))) {
  console.error(`Give whole --seconds, and targets from: ${Object.keys(TARGETS).join(', ')}`);
  process.exit(2);
}
const targets = named.length > 0 ? named : Object.keys(TARGETS);
const failed = targets.filter((target) => !fuzz(target, values.seconds, extraOptions));
console.log(failed.length > 0 ? `See build/fuzz/findings for: ${failed.join(', ')}` : 'No findings.');
process.exitCode = failed.length > 0 ? 1 : 0;
