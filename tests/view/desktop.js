// An X server of the tests' own, and `rastra view` on it as a user would work it.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { LAUNCHER } = require('../../js/page/sandbox');
const { eventually, folderOf } = require('../page/support');

const MAIN = path.join(__dirname, '../../js/cli/main.js');
// In the header of an XWD file, which has 32-bit big-endian fields.
const XWD = { headerSize: 0, bytesPerLine: 48, colourCount: 76, colourSize: 12 };

// Sends what a window manager does when the close button is pressed, which xdotool cannot.
function askToClose(name, window) {
  const x11 = require('koffi').load('libX11.so.6');
  const display = x11.func('void *XOpenDisplay(const char *)')(name);
  const atom = (text) => x11.func('long XInternAtom(void *, const char *, int)')(display, text, 0);
  // An XClientMessageEvent: type, serial, send_event, display, window, message_type, format and data.
  const event = new BigInt64Array(24);
  event.set([33, 0, 0, 0, window, atom('WM_PROTOCOLS'), 32, atom('WM_DELETE_WINDOW')].map(BigInt));
  x11.func('int XSendEvent(void *, long, int, long, void *)')(display, window, 0, 0, event);
  x11.func('int XCloseDisplay(void *)')(display);
}

// The server finds a free display, and keeps its screen in a file. Its keys do not repeat (-r), and two
// clicks are double however far apart, since a busy machine may stall xdotool or the window at any point.
async function openDesktop() {
  const folder = folderOf({});
  const args = [...'-displayfd 1 -screen 0 1280x960x24 -nolisten tcp -noreset -r -fbdir'.split(' '), folder];
  // The launcher ends it if the tests are killed.
  const server = spawn(LAUNCHER, ['--unconfined', '--', '/usr/bin/env', 'Xvfb', ...args], { stdio: 'pipe' });
  server.stderr.resume();
  const [number] = await once(server.stdout, 'data');
  const env = {
    PATH: process.env.PATH,
    DISPLAY: `:${Number(String(number))}`,
    LANG: 'C.UTF-8',
    SDL_MOUSE_DOUBLE_CLICK_TIME: '600000',
  };
  const xdotool = (...words) =>
    execFileSync('xdotool', words.flat().map(String), { env, encoding: 'utf8', stdio: 'pipe' }).trim();

  // Gives a function from a place to its red, green and blue.
  function screen() {
    const file = fs.readFileSync(path.join(folder, 'Xvfb_screen0'));
    const start = file.readUInt32BE(XWD.headerSize) + file.readUInt32BE(XWD.colourCount) * XWD.colourSize;
    const pitch = file.readUInt32BE(XWD.bytesPerLine);
    return (x, y) => [2, 1, 0].map((channel) => file[start + y * pitch + x * 4 + channel]);
  }

  // Resolves when the window is open, in the screen's corner and with the focus.
  async function view(cwd, args, variables) {
    const child = spawn(process.execPath, [MAIN, 'view', ...args], { cwd, env: { ...env, ...variables } });
    const viewer = { child, stdout: '', stderr: '', ended: once(child, 'close') };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => (viewer[name] += text));
    }
    const id = await eventually(() => xdotool('search', '--onlyvisible', '--class', 'rastra'));
    xdotool('windowmove', id, 0, 0, 'windowfocus', '--sync', id);
    return Object.assign(viewer, {
      id,
      hasTitle: (title) => eventually(() => assert.equal(xdotool('getwindowname', id), title)),
      says: (stream, pattern) => eventually(() => assert.match(viewer[stream], pattern)),
      close: () => child.kill() && viewer.ended,
    });
  }

  // Each place is [x, y, red, green, blue], give or take a level.
  const shows = (...places) => eventually(() => {
    const at = screen();
    for (const [x, y, ...colour] of places) {
      const isNear = at(x, y).every((level, i) => Math.abs(level - colour[i]) <= 1);
      assert.ok(isNear, `${x},${y} is ${at(x, y)}, not ${colour}`);
    }
  });

  const close = () => server.kill() && once(server, 'close');
  const closeWindow = (id) => askToClose(env.DISPLAY, Number(id));
  return { close, closeWindow, env, screen, shows, view, xdotool };
}

module.exports = { MAIN, openDesktop };
