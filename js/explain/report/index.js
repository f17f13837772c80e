// Writes the report: one page of HTML that holds a recorded frame and the viewer for it. All that came from
// the inspected page is inside one block of compressed JSON in Base64, so none of it is ever parsed as
// markup, and the report's policy lets it run its own script and load nothing.
'use strict';

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { gzipSync } = require('node:zlib');
const { locateCommand } = require('../location');
const { encodePictures } = require('./pictures');

/**
 * @typedef {object} Material
 * @property {import('../types').Finding[]} findings
 * @property {import('../types').PixelHistory} [pixel]
 * @property {import('./pictures').Raw | null} [picture] The page's own.
 * @property {import('../evidence').Recording} [recording]
 * @property {number} [total] How many commands the frame has, listed or not.
 * @property {import('../sources').Sources} sources
 */

/** @typedef {Awaited<ReturnType<typeof contentsOf>>} Contents */

const MOST_FINDINGS = 200;

/** @param {string} name */
const viewerFile = (name) => fs.readFileSync(path.join(__dirname, 'viewer', name), 'utf8');

/** The viewer's modules as one, each after those that it imports. */
function viewerScript() {
  const modules = ['elements.mjs', 'panels.mjs', 'stage.mjs', 'main.mjs'].map(viewerFile);
  return modules.join('\n').replace(/^import [^;]*;\n|^export /gm, '');
}

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** @param {Material} material */
async function contentsOf({ findings, pixel, picture, recording, total = 0, sources }) {
  const { commands = [], programs = [] } = recording ?? {};
  return {
    title: path.basename(sources.page),
    total,
    findings: findings.slice(0, MOST_FINDINGS),
    pixel,
    programs,
    commands: commands.map(({ frames, history, ...command }) => ({
      ...command,
      at: locateCommand(frames, sources),
    })),
    ...(await encodePictures(recording, picture ?? undefined)),
  };
}

/** @param {Material} material */
async function writeReport(material) {
  // A report is passed around, so it tells nothing of where the page lies.
  const folder = path.dirname(material.sources.page);
  const json = JSON.stringify(await contentsOf(material), (key, value) =>
    key === 'file' && value ? path.relative(folder, value) : value,
  );

  const [style, script] = [viewerFile('style.css'), viewerScript()];
  /** @type {Record<string, string>} */
  const parts = {
    policy: `default-src 'none'; img-src data:; style-src ${hashOf(style)}; script-src ${hashOf(script)}`,
    contents: gzipSync(json).toString('base64'),
    style,
    script,
  };
  return viewerFile('page.html').replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

module.exports = { writeReport };
