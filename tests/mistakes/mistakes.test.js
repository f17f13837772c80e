'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { describe, test } = require('node:test');
const { rastra } = require('../cli/support');
const mistakes = require('./mistakes');
const { FILES, edit, siteOf } = require('./support');

async function explain(page, files) {
  const { stdout, stderr } = await rastra(['explain', page, '--json'], siteOf(page, files));
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

describe('rastra explain', { concurrency: 2 }, () => {
  for (const page of Object.keys(FILES).filter((name) => name.endsWith('.html'))) {
    test(`finds nothing wrong with ${page}`, async () => {
      assert.deepEqual(await explain(page), { failed: false, findings: [] });
    });
  }

  test('finds nothing wrong with a draw of no points before the first click', async () => {
    const waiting = 'let count = 0;\n  canvas.onclick = () => count++;\n  gl.drawArrays(gl.POINTS, 0, count)';
    const { text } = edit('triangle.js', 'gl.drawArrays(gl.TRIANGLES, 0, 3)', waiting);
    assert.deepEqual((await explain('triangle.html', { 'triangle.js': text })).findings, []);
  });

  test('finds nothing wrong with a uniform that only the mouse sets', async () => {
    const page = edit('triangle.html', /vec3 shade;([^;]*)vec4\(shade, 1.0\)/,
      'vec3 shade; uniform vec3 glow;$1vec4(shade + glow, 1.0)').text;
    const script = (handler) => edit('triangle.js', '  gl.viewport(', `
      const glow = gl.getUniformLocation(program, 'glow');
      ${handler} = () => gl.uniform3f(glow, 1, 1, 1);
      gl.viewport(`).text;
    const kindsWith = async (handler) => {
      const files = { 'triangle.html': page, 'triangle.js': script(handler) };
      return (await explain('triangle.html', files)).findings.map(({ kind }) => kind);
    };
    assert.deepEqual(await kindsWith('canvas.onmousemove'), []);
    assert.deepEqual(await kindsWith('const unused'), ['unset-uniform']);
  });

  for (const [files, rows] of Object.entries(mistakes)) {
    const [page, file = page] = files.split(' ');
    for (const [name, from, to, says, ...lines] of rows) {
      test(`names ${name}`, async () => {
        const { text, line } = edit(file, from, to);
        const { findings: [first] } = await explain(page, { [file]: text });
        assert.ok(first, 'there is no finding');
        const words = [first.text, first.fix, ...first.notes.map((note) => note.text)].join('\n');
        const told = `${path.basename(first.file)}:${first.line}: ${words}`;
        assert.match(words, says, told);
        if (lines.length > 0) assert.ok(lines.some((part) => first.quote?.includes(part)), told);
        else assert.deepEqual([path.basename(first.file), first.line], [file, line], told);
      });
    }
  }
});
