#!/usr/bin/env node
// The `rastra` command: picks a subcommand, and turns its outcome into an exit status.
'use strict';

const { version } = require('../../package.json');
const { UsageError } = require('../page/errors');
const { print, printError } = require('./terminal');

const HELP = `Usage: rastra render PAGE... -o FILE [OPTION]...
       rastra render PAGE... --expect FILE [OPTION]...
       rastra explain PAGE [--pixel X,Y] [--report FILE.html] [--json] [OPTION]...
       rastra view PAGE [OPTION]...
       rastra info

render draws an HTML page's canvas to FILE, which ends in .png, .jpg, .webp,
.gif, .apng, .mp4 or .webm. In a FILE, %04d is the frame and %s the page's name.

  -o, --output FILE     where to write the picture
  --click X,Y           click the canvas after the load, before frame 1; repeatable
  --frames N            take frame N (default: frame 1, or else the first that draws)
  --frames A..B         take frames A to B, as an animation or numbered pictures
  --until EXPRESSION    take the first picture after the expression is true
  --canvas SELECTOR     which canvas (default: the largest that has a context)
  --viewport WxH        the window's size in CSS pixels (default: 800x600)
  --scale N             devicePixelRatio (default: 1)
  --fps N               frames a second (default: 60, or 50 for a range in a GIF)
  --seed N              the seed of Math.random (default: 0)
  --root DIR            the folder served to the page (default: the page's own)
  --timeout SECONDS     for the load, for each frame and for --until (default: 30)
  --memory MIB          the most memory that a page may hold (default: 4096)
  --allow-net HOST      let the page load from HOST or HOST:PORT; repeatable
  --device NAME         cpu, gpu or auto (default: RASTRA_DEVICE, or else cpu)
  --no-sandbox          do not confine the page: only for pages that you trust

  --quality N           from 1 to 100, for .jpg, .webp, .mp4 and .webm
  -j, --jobs N          how many pages to run at once (default: the cores)
  --expect FILE         fail unless the picture is the same as this one
  --tolerance N         the levels by which a pixel may differ (default: 0)
  --max-diff N[%]       the pixels that may differ by more (default: 0)
  --diff FILE           where to draw a difference (default: NAME.diff.png)

explain says why the picture is what it is. It takes --click to --no-sandbox, and:

  --pixel X,Y           tell each clear and fragment that reached this pixel
  --report FILE.html    write a page in which to step through the frame
  --json                print for a program to read

view shows the page in a window, and loads it again when its files change. It takes
--viewport to --no-sandbox.

info prints the version, device, instruction set, threads, limits and extensions.

Exit status: 0 all went well, 1 a page failed or differs, 2 wrong usage.`;

/** @type {Map<string, (args: string[]) => number | Promise<number>>} Each returns the exit status. */
const COMMANDS = new Map(Object.entries({
  render: (/** @type {string[]} */ args) => require('./render').render(args),
  explain: (/** @type {string[]} */ args) => require('./explain').explain(args),
  view: (/** @type {string[]} */ args) => require('./view').view(args),
  info: (/** @type {string[]} */ args) => require('./info').info(args),
}));

/** @param {string[]} args */
async function run(args) {
  const [name, ...rest] = args;
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    print(HELP);
    return 0;
  }
  if (name === '--version' || name === '-v') {
    print(version);
    return 0;
  }
  const command = COMMANDS.get(name);
  if (!command) {
    throw new UsageError(`the commands are render, explain, view and info${name ? `, not ${name}` : ''}`);
  }
  return command(rest);
}

run(process.argv.slice(2)).catch((error) => {
  const usage = error instanceof UsageError;
  printError(`rastra: ${error.message}${usage ? "\nTry 'rastra --help'." : ''}`);
  return usage ? 2 : 1;
}).then((status) => {
  process.exitCode = status;
});
