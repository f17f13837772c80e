// Reads from the Khronos registry (Debian's khronos-api) what OpenGL ES 3.0 has, and what the extensions in
// src/gles/extension.h add to it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { JSDOM } = require('jsdom');

const FILES = ['/usr/share/khronos-api/gl.xml', path.join(__dirname, 'supplement.xml')];
const FEATURES = ['GL_ES_VERSION_2_0', 'GL_ES_VERSION_3_0'];

/**
 * @typedef {{name: string, type: string}} Declaration
 * @typedef {Declaration & {parameters: Declaration[]}} Command
 * @typedef {{constants: [string, number][], commands: Command[]}} Api The oldest name of a value is first.
 */

/** @param {Element} element */
function readDeclaration(element) {
  const name = element.querySelector('name').textContent;
  return { name, type: element.textContent.slice(0, -name.length).trim() };
}

/** @returns {{core: Api, extensions: Api}} */
function readRegistry() {
  const documents = FILES.map((file) => new JSDOM(fs.readFileSync(file), { contentType: 'text/xml' }));
  const all = (selector) =>
    documents.flatMap(({ window }) => [...window.document.querySelectorAll(selector)]);
  const byName = (elements) => new Map(elements.map((element) => [element.getAttribute('name'), element]));
  const parts = byName(all('feature, extension'));
  const constants = byName(all('enums > enum'));
  const prototypes = new Map(all('proto').map((proto) => [readDeclaration(proto).name, proto]));

  // A part may hold some things for other APIs, or for later versions.
  const required = (names, tag) => {
    const entries = names
      .flatMap((name) => [...parts.get(name).children])
      .filter((group) => (group.getAttribute('api') ?? 'gles2') === 'gles2')
      .flatMap((group) => [...group.getElementsByTagName(tag)]);
    return [...byName(entries).keys()];
  };
  const readConstant = (name) => [name, Number(constants.get(name).getAttribute('value'))];
  const readCommand = (proto) => ({
    ...readDeclaration(proto),
    parameters: [...proto.parentNode.getElementsByTagName('param')].map(readDeclaration),
  });
  const readApi = (names) => ({
    constants: required(names, 'enum').map(readConstant),
    commands: required(names, 'command').map((name) => readCommand(prototypes.get(name))),
  });

  const table = fs.readFileSync(path.join(__dirname, '../../src/gles/extension.h'), 'utf8');
  const extensions = [...table.matchAll(/^ +X\((\w+),/gm)].map(([, name]) => `GL_${name}`);
  return { core: readApi(FEATURES), extensions: readApi(extensions) };
}

module.exports = { readRegistry };
