// The benchmark: runs the chosen parts, prints their tables as Markdown, and says which targets are met.
'use strict';

const os = require('node:os');
const { parseArgs } = require('node:util');
const { scenes } = require('./scenes');

const PARTS = ['peers', 'scaling', 'serial', 'latency', 'compile', 'calls', 'video', 'pages'];
const USAGE = `Usage: node bench/main.js [OPTION...] [PART...] [SCENE...]

  --ms N           Milliseconds to spend on a scene, for each renderer (default 300)
  --without NAME   Leaves out rastra-egl, llvmpipe or swiftshader; repeatable
  --frames N       The length of the video (default 300)
  --chart FILE     Writes the speed-ups as SVG

Parts: ${PARTS.join(', ')}

Scenes:
${Object.entries(scenes).map(([name, { about }]) => `  ${name.padEnd(12)} ${about}`).join('\n')}`;

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ms: { type: 'string', default: '300' },
      without: { type: 'string', multiple: true, default: [] },
      frames: { type: 'string', default: '300' },
      chart: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const unknown = positionals.find((word) => !PARTS.includes(word) && !Object.hasOwn(scenes, word));
  if (unknown) throw new Error(`${unknown} is neither a part nor a scene; --help lists them`);
  const budget = Number(values.ms);
  if (!Number.isFinite(budget)) throw new Error(`--ms takes a number, not ${values.ms}`);
  const frames = Number(values.frames);
  if (!/^[1-9]\d*$/.test(values.frames)) throw new Error(`--frames takes a count, not ${values.frames}`);

  /** Those that the command names, or else all. @param {string[]} all */
  function chosen(all) {
    const named = all.filter((name) => positionals.includes(name));
    return named.length ? named : all;
  }
  const settings = {
    names: chosen(Object.keys(scenes)), budget, frames, without: values.without, chartFile: values.chart,
  };
  console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`);
  const verdicts = [];
  for (const part of chosen(PARTS)) verdicts.push(...(await require(`./parts/${part}`)(settings)));
  if (verdicts.length) console.log(`\n## Targets\n\n${verdicts.map((line) => `- ${line}`).join('\n')}`);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
