// The script of a report, which runs in its reader's browser: the list of commands, the tabs and the keys.

import {
  byId,
  canvasOf,
  checkbox,
  counted,
  element,
  grouped,
  isPresent,
  placeOf,
  timeOf,
} from './elements.mjs';
import { findingView, inputsPanel, pipelinePanel, pixelPanel, shadersPanel } from './panels.mjs';
import { Stage, drawTimeline } from './stage.mjs';

/** @typedef {import('../index.js').Contents} Contents */
/** @typedef {Contents['commands'][number]} Command */
/** @typedef {import('./elements.mjs').Child} Child */

const STEPS = /** @type {Record<string, number>} */ ({
  ArrowDown: 1,
  ArrowRight: 1,
  j: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  k: -1,
  PageDown: 20,
  PageUp: -20,
  End: Infinity,
  Home: -Infinity,
});

/** @type {(command: Command) => HTMLElement} */
function commandRow({ index, call, mode, counts, at, milliseconds, vanished }) {
  const row = element(
    'div.command',
    element('span.dim', String(index + 1)),
    element('span', call),
    element('span.dim', timeOf(milliseconds)),
    element('span.dim', placeOf(at)),
    vanished
      ? element('span.warning', vanished)
      : element('span.dim', counts && `${grouped(counts.primitives)} × ${mode}`),
  );
  return Object.assign(row, { id: `command-${index}`, role: 'option' });
}

class Viewer {
  #selected = 0;
  #tab = 0;
  #contents;
  #stage;
  #rows;
  /** @type {[name: string, build: (command: Command | undefined) => Child[]][]} */
  #panels;

  /** @param {Contents} contents */
  constructor(contents) {
    const { commands, findings, pixel } = contents;
    this.#contents = contents;
    this.#stage = new Stage(contents);
    this.#rows = commands.map(commandRow);
    const goTo = (/** @type {number} */ wanted) =>
      this.select(commands.findIndex(({ index }) => index >= wanted));
    this.#panels = [
      ['Pipeline', (command) => (command ? pipelinePanel(command, contents) : [])],
      ['Inputs', (command) => (command ? inputsPanel(command, contents) : [])],
      ['Shaders', (command) => (command ? shadersPanel(command, contents) : [])],
      [`Findings${findings.length > 0 ? ` (${findings.length})` : ''}`, () => findings.map(findingView)],
      [
        'Pixel',
        () =>
          pixel ? pixelPanel(pixel, goTo) : [element('p.dim', 'Add --pixel X,Y for the history of one.')],
      ],
    ];
    this.#build();
    this.#listen();
    if (findings.length > 0) this.#tab = 3;
    this.select(Infinity);
  }

  /** @param {number} wanted */
  select(wanted) {
    this.#rows[this.#selected]?.removeAttribute('aria-selected');
    this.#selected = Math.max(Math.min(Math.trunc(wanted), this.#rows.length - 1), 0);
    const row = this.#rows.at(this.#selected);
    row?.setAttribute('aria-selected', 'true');
    row?.scrollIntoView({ block: 'nearest' });
    byId('commands').setAttribute('aria-activedescendant', row?.id ?? '');
    this.#paint();
    this.#showTab(this.#tab);
  }

  #build() {
    const { title, commands, total, findings } = this.#contents;
    document.title = `${title}: Rastra report`;
    byId('title').textContent = title;
    /** @type {(count: (command: Command) => number | undefined) => number} */
    const sum = (count) => commands.reduce((all, command) => all + (count(command) ?? 0), 0);
    byId('summary').textContent = [
      total > commands.length && `${grouped(commands.length)} of ${counted(total, 'command')} listed`,
      counted(
        sum(({ type }) => Number(type === 'draw')),
        'draw',
      ),
      counted(
        sum(({ counts }) => counts?.primitives),
        'primitive',
      ),
      timeOf(sum(({ milliseconds }) => milliseconds)),
      counted(findings.length, 'finding'),
    ]
      .filter(Boolean)
      .join(' · ');

    for (const [
      i,
      {
        target: { framebuffer, width, height },
      },
    ] of commands.entries()) {
      const name = `${framebuffer ? `Framebuffer ${framebuffer}` : 'Canvas'} · ${width} × ${height}`;
      if (framebuffer !== commands[i - 1]?.target.framebuffer) byId('commands').append(element('h2', name));
      byId('commands').append(Object.assign(this.#rows[i], { onclick: () => this.select(i) }));
    }
    if (commands.length === 0) byId('commands').append(element('h2', 'No clears or draws'));
    byId('tabs').append(
      ...this.#panels.map(([name], tab) =>
        Object.assign(element('button', name), { role: 'tab', onclick: () => this.#showTab(tab) }),
      ),
    );
  }

  #listen() {
    const timeline = canvasOf('timeline');
    timeline.onpointerdown = timeline.onpointermove = ({ buttons, offsetX }) => {
      if (buttons) this.select((offsetX / timeline.clientWidth) * this.#rows.length);
    };
    byId('tools').onchange = window.onresize = () => this.#paint();
    document.onkeydown = (event) => {
      // The panel, once it has the focus, scrolls by the same keys.
      const isScrolling = event.target === byId('panel') && event.key.length > 1;
      if (event.ctrlKey || event.metaKey || event.altKey || isScrolling) return;
      if (this.#press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
    };
  }

  /**
   * Returns whether the key is one of the viewer's.
   * @param {string} key
   */
  #press(key) {
    const toggle = ['wireframe', 'alpha', 'zoom'].find((id) => id[0] === key);
    if (key in STEPS) this.select(this.#selected + STEPS[key]);
    else if (/^[1-5]$/.test(key)) this.#showTab(Number(key) - 1);
    else if (toggle) checkbox(toggle).click();
    else if (key === 'n') this.#selectNextLost();
    else return false;
    return true;
  }

  #selectNextLost() {
    const lost = this.#contents.commands.flatMap(({ vanished }, i) => (vanished ? [i] : []));
    this.select(lost.find((i) => i > this.#selected) ?? lost.at(0) ?? this.#selected);
  }

  #paint() {
    drawTimeline(this.#contents.commands, this.#selected);
    this.#stage.show(this.#selected);
  }

  /** @param {number} tab */
  #showTab(tab) {
    this.#tab = tab;
    [...byId('tabs').children].forEach((button, i) =>
      button.setAttribute('aria-selected', String(i === tab)),
    );
    const children = this.#panels[tab][1](this.#contents.commands.at(this.#selected)).filter(isPresent);
    byId('panel').replaceChildren(
      ...(children.length > 0 ? children : [element('p.dim', 'There is nothing to show.')]),
    );
  }
}

async function start() {
  const bytes = Uint8Array.from(atob(String(byId('contents').textContent)), (character) =>
    character.charCodeAt(0),
  );
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  new Viewer(await new Response(stream).json());
}

start();
