// Writes the npm tarball that has prebuilt binaries, and prints its path. It holds package.json's `files`,
// but with a folder of binaries for each platform in place of this machine's, and with no script.
//
// Usage: node tools/package/pack.js DESTINATION PLATFORM=BUILD_FOLDER...
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { scripts, devDependencies, ...manifest } = require('../../package.json');

const ROOT = path.resolve(__dirname, '../..');
const isBinary = (file) => file.startsWith('build/rastra');

function stage(folder, builds) {
  const copy = (from, to) => fs.cpSync(from, path.join(folder, to), { recursive: true });
  const files = manifest.files.filter((file) => !isBinary(file));
  for (const file of ['LICENSE', 'README.md', ...files]) copy(path.join(ROOT, file), file);
  for (const [platform, built] of builds) {
    for (const name of manifest.files.filter(isBinary).map((file) => path.basename(file))) {
      copy(path.join(built, name), `build/${platform}/${name}`);
    }
    files.push(`build/${platform}`);
  }
  fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify({ ...manifest, files }, null, 2)}\n`);
}

const [destination, ...builds] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-pack-'));
try {
  stage(folder, builds.map((build) => build.split(/=(.*)/)));
  const args = ['pack', '--loglevel=error', '--pack-destination', path.resolve(destination)];
  console.log(path.resolve(destination, execFileSync('npm', args, { cwd: folder, encoding: 'utf8' }).trim()));
} finally {
  fs.rmSync(folder, { recursive: true });
}
