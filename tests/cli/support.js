// Runs the command in a scratch folder.
'use strict';

const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { folderOf } = require('../page/support');

const MAIN = path.join(__dirname, '../../js/cli/main.js');

function rastra(args, cwd) {
  return new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], { cwd }, (error, stdout, stderr) => {
      resolve({ status: error ? error.code ?? error.signal : 0, stdout, stderr });
    });
  });
}

// Renders page.html. The result's `picture` is the output file's bytes, if there is one.
async function render(html, args = [], { files, output = 'out.png' } = {}) {
  const folder = folderOf({ 'page.html': html, ...files });
  const result = await rastra(['render', 'page.html', '-o', output, ...args], folder);
  const file = path.join(folder, output);
  return { ...result, folder, picture: fs.existsSync(file) ? fs.readFileSync(file) : undefined };
}

module.exports = { MAIN, rastra, render };
