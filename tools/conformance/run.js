// Runs the pages of the Khronos WebGL conformance suite, unmodified, and prints those that fail.
//
// Usage: node tools/conformance/run.js SDK_TESTS_FOLDER 1|2 [PATTERN]
'use strict';

const { readFileSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const path = require('node:path');
const { open } = require('../../js/page');

// The release of the suite that goes with each version of WebGL.
const RELEASES = { 1: '1.0.4', 2: '2.0.1' };
const TIMEOUT = 300_000;

/** A test page reports to its parent's harness, and here it is its own parent. */
function installHarness() {
  const outcome = { checks: 0, failures: [], done: false };
  globalThis.webglTestHarness = {
    outcome,
    reportResults(url, passed, message, skipped) {
      if (skipped) return;
      outcome.checks++;
      if (!passed) outcome.failures.push(`${message}`);
    },
    notifyFinished() {
      outcome.done = true;
    },
  };
}

/**
 * Yields the pages of a list and of the lists that it names. An entry's bounds replace those of its list.
 * @param {string} root
 * @param {string} list
 * @param {string} release
 * @param {Record<string, string>} outerBounds
 * @returns {Generator<string>}
 */
function* pagesOf(root, list, release, outerBounds) {
  for (const line of readFileSync(path.join(root, list), 'utf8').split('\n')) {
    const words = line.trim().split(/\s+/);
    if (!/^[\w-]/.test(words[0])) continue; // A comment, or nothing.
    const file = path.join(path.dirname(list), words.pop());
    const bounds = { ...outerBounds };
    words.forEach((word, i) => {
      if (word in bounds) bounds[word] = words[i + 1];
    });
    if (file.endsWith('.txt')) yield* pagesOf(root, file, release, bounds);
    else if (bounds['--min-version'] <= release && release <= bounds['--max-version']) yield file;
  }
}

/**
 * @param {string} root
 * @param {string} file
 * @param {string} version
 * @returns {Promise<string | undefined>} The page's first failure.
 */
async function runPage(root, file, version) {
  let page;
  try {
    page = await open(path.join(root, file), {
      root,
      query: `webglVersion=${version}&quiet=1`,
      initScript: `(${installHarness})()`,
      timeout: TIMEOUT,
    });
    await page.waitFor('webglTestHarness.outcome.done');
    const { checks, failures } = await page.evaluate('webglTestHarness.outcome');
    return checks ? failures[0] : 'no checks were made';
  } catch (error) {
    return error.message;
  } finally {
    await page?.close();
  }
}

async function main([root, version, pattern = '']) {
  if (!root || !RELEASES[version]) {
    console.error('usage: node tools/conformance/run.js SDK_TESTS_FOLDER 1|2 [PATTERN]');
    return 2;
  }
  const listed = pagesOf(root, '00_test_list.txt', RELEASES[version], {
    '--min-version': '0',
    '--max-version': '9',
  });
  const files = [...listed].filter((file) => file.match(pattern));
  const shared = files.values();
  let failed = 0;
  const takeTurns = async () => {
    for (const file of shared) {
      const failure = await runPage(root, file, version);
      if (failure === undefined) continue;
      failed++;
      console.log(`${file}: ${JSON.stringify(failure.slice(0, 200))}`);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, takeTurns));
  console.log(`${files.length - failed} passed, ${failed} failed`);
  return failed ? 1 : 0;
}

main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
