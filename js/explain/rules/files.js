// Files that did not load, or loaded by luck, too late, or in the wrong encoding.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { whereWritten } = require('../blame');
const { listFiles, similarFile } = require('../missing-files');

/** @typedef {import('../case-file').CaseFile} CaseFile */

/** @param {CaseFile} file */
function explainFiles(file) {
  const {
    sources,
    evidence: { root, miscased },
  } = file;
  const fromPage = (/** @type {string} */ target) => path.relative(path.dirname(sources.page), target);
  let files;
  for (const draft of file.from('resource')) {
    const missing = draft.incident?.missing;
    if (!missing || fs.existsSync(missing)) continue;
    draft.kind = 'missing-file';
    draft.place = whereWritten(path.basename(missing), draft.calls, sources) ?? draft.place;
    const similar = similarFile(missing, (files ??= listFiles(root)));
    if (similar) draft.fix = `did you mean ${fromPage(similar)}?`;
  }

  for (const { file: served, written, calls } of file.survey ? miscased : []) {
    const text = `${fromPage(written)} differs from the file's name in case, which most servers mind`;
    const draft = file.add('warning', 'file-case', text, calls);
    draft.place = whereWritten(path.basename(written), calls, sources) ?? draft.place;
    draft.fix = `write ${fromPage(served)}`;
  }
}

/** @param {CaseFile} file */
function explainImages(file) {
  for (const { src, loaded, frames } of file.survey?.images ?? []) {
    const text = src
      ? `the image ${src} is used before it has loaded, so it has no pixels yet`
      : 'an image is used that has no src, and so no pixels';
    const draft = file.add('warning', 'image-not-loaded', text, frames);
    draft.fix = 'use it in a function that is assigned to its onload, or after await image.decode()';
    const name = path.basename(src);
    if (src && !loaded)
      file.fold(
        draft,
        file.from('resource').find((load) => load.text.includes(name)),
      );

    const [call] = frames;
    for (const finding of file.from('webgl')) {
      const isSameCall = finding.calls[0]?.file === call?.file && finding.calls[0]?.line === call?.line;
      if (isSameCall || /texture|mipmap/i.test(finding.text)) file.fold(finding, draft);
    }
  }
}

/**
 * Misread letters give a name that no file has, or a backslash that swallows the end of a string.
 * @param {CaseFile} file
 */
function explainEncodings(file) {
  for (const draft of [...file.from('resource'), ...file.from('exception')]) {
    if (!draft.place || /Uncaught(?!.*SyntaxError)/.test(draft.text)) continue;
    const source = file.sources.get(draft.place.file);
    if (source.isMisread && /\P{ASCII}/u.test(source.line(draft.place.line))) {
      const text = "the file is not UTF-8, so this line's letters may be misread: save it as UTF-8, or " +
        'name its encoding in a <meta charset> at the top of the page';
      draft.notes.push({ text });
    }
  }
}

module.exports = { explainEncodings, explainFiles, explainImages };
