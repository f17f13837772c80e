// Where the compiled files are: the addon, the launcher and the window's program. `make` puts them in build/.
// The package of `make package` has a folder there for each platform instead (docs/install.md).
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const BUILD = path.resolve(__dirname, '../../build');
const ADDON = 'rastra.node';

/** Such as linux-x64-glibc. */
function platformName() {
  return [process.platform, process.arch, require('detect-libc').familySync()].filter(Boolean).join('-');
}

function findFolder() {
  if (fs.existsSync(path.join(BUILD, ADDON))) return BUILD;
  const prebuilt = path.join(BUILD, platformName());
  if (fs.existsSync(path.join(prebuilt, ADDON))) return prebuilt;
  throw new Error(`${BUILD} has no ${ADDON} for ${platformName()}. Rastra runs on Linux, on x64 and arm64. ` +
    'In a checkout, run make');
}

const folder = findFolder();

module.exports = {
  ADDON: path.join(folder, ADDON),
  LAUNCHER: path.join(folder, 'rastra-confine'),
  WINDOW: path.join(folder, 'rastra-window'),
  platformName,
};
