// What the viewer draws: the picture after a command with its wireframe, and the time of each draw.

import { byId, canvasOf, checkbox, colorOf, freshPen } from './elements.mjs';

/** @typedef {import('../index.js').Contents} Contents */
/** @typedef {Contents['commands'][number]} Command */

export class Stage {
  #canvas = canvasOf('picture');
  #turn = 0;
  /** @type {((x: number, y: number) => string) | undefined} Describes what is at a place on the canvas. */
  #probe;

  /** @param {Contents} contents */
  constructor(contents) {
    this.contents = contents;
    this.#canvas.onpointermove = (event) =>
      byId('probe').replaceChildren(this.#probe?.(event.offsetX, event.offsetY) ?? '');
  }

  /** @param {number} selected */
  async show(selected) {
    const { commands, pictures, final, pixel } = this.contents;
    const command = commands.at(selected);
    const shows = (/** @type {Command} */ other) =>
      other.target.framebuffer === command?.target.framebuffer && pictures[other.picture ?? -1];
    const shown = commands.slice(selected).find(shows) ?? commands.findLast(shows);
    const picture = shown ? pictures[shown.picture ?? -1] : final;
    const { width = 1, height = 1 } = command?.target ?? picture ?? {};

    const turn = ++this.#turn;
    const isAlpha = checkbox('alpha').checked;
    const src = isAlpha ? picture?.alpha : picture?.color;
    const image = src ? Object.assign(new Image(), { src }) : undefined;
    await image?.decode();
    if (turn !== this.#turn) return;

    const { pen, ...room } = freshPen(this.#canvas);
    const edges = command?.wireframe ?? [];
    const view = Stage.#viewOf(
      room,
      checkbox('zoom').checked && edges.length > 0 ? edges : [0, 0, width, height],
    );
    pen.translate(view.left, view.top);
    pen.scale(view.scale, view.scale);
    pen.imageSmoothingEnabled = view.scale * width < (picture?.width ?? 0) * 2;
    pen.fillStyle = isAlpha && picture ? 'white' : 'black';
    pen.fillRect(0, 0, width, height);
    if (image) pen.drawImage(image, 0, 0, width, height);
    pen.lineWidth = 1 / view.scale;
    pen.strokeStyle = colorOf('line');
    pen.strokeRect(0, 0, width, height);
    if (checkbox('wireframe').checked) Stage.#drawEdges(pen, edges, command?.vanished ? 'warning' : 'accent');
    if (pixel && !command?.target.framebuffer) {
      pen.strokeStyle = colorOf('error');
      pen.stroke(new Path2D(`M${pixel.x + 0.5} 0v${height}M0 ${pixel.y + 0.5}h${width}`));
    }

    const isExact = picture?.exact && image?.width === width && shown === command;
    this.#probe = (left, top) => {
      const [x, y] = [left - view.left, top - view.top].map((offset) => Math.floor(offset / view.scale));
      if (x < 0 || y < 0 || x >= width || y >= height) return '';
      return `${x},${y}${
        image && isExact
          ? `  ${Stage.#read(image, x, y)
            .slice(0, isAlpha ? 1 : 3)
            .join(' ')}`
          : ''
      }`;
    };
    const name = command?.target.framebuffer ? `Framebuffer ${command.target.framebuffer}` : 'Canvas';
    const moment = shown
      ? `, after command ${shown.index + 1}${shown === command ? '' : ' (the nearest that was kept)'}`
      : '';
    byId('caption').textContent = picture ? `${name}, ${width} × ${height}${moment}` : 'There is no picture.';
  }

  /**
   * The scale and offset that fit some points into the room, with a margin.
   * @param {{ width: number, height: number }} room
   * @param {number[]} points
   */
  static #viewOf(room, points) {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      points
        .filter((_, i) => i % 2 === axis)
        .reduce(
          ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
          [Infinity, -Infinity],
        ),
    );
    const scale =
      0.94 * Math.min(room.width / Math.max(right - left, 4), room.height / Math.max(bottom - top, 4));
    return {
      scale,
      left: (room.width - (left + right) * scale) / 2,
      top: (room.height - (top + bottom) * scale) / 2,
    };
  }

  /** @type {(pen: CanvasRenderingContext2D, edges: number[], color: string) => void} */
  static #drawEdges(pen, edges, color) {
    pen.beginPath();
    for (let i = 0; i < edges.length; i += 4) {
      const [x0, y0, x1, y1] = edges.slice(i, i + 4);
      const dot = 3 * pen.lineWidth;
      if (x0 === x1 && y0 === y1) pen.rect(x0 - dot / 2, y0 - dot / 2, dot, dot);
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
    }
    pen.strokeStyle = colorOf(color);
    pen.globalAlpha = edges.length > 4000 ? 0.45 : 0.9;
    pen.stroke();
    pen.globalAlpha = 1;
  }

  /** @type {(image: HTMLImageElement, x: number, y: number) => number[]} */
  static #read(image, x, y) {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d'));
    pen.drawImage(image, -x, -y);
    return [...pen.getImageData(0, 0, 1, 1).data];
  }
}

/** @type {(commands: Command[], selected: number) => void} */
export function drawTimeline(commands, selected) {
  const { pen, width, height } = freshPen(canvasOf('timeline'));
  const longest = commands.reduce((most, { milliseconds = 0 }) => Math.max(most, milliseconds), 1e-9);
  const pitch = width / commands.length;
  const [plain, lost] = [colorOf('dim'), colorOf('warning')];
  /** @type {(index: number, color: string, least: number) => void} */
  const bar = (index, color, least) => {
    const length = 3 + ((height - 8) * (commands[index].milliseconds ?? 0)) / longest;
    pen.fillStyle = color;
    pen.fillRect(index * pitch, height - length, Math.max(Math.min(pitch - 2, 24), least), length);
  };
  commands.forEach(({ vanished }, index) => bar(index, vanished ? lost : plain, 1));
  if (commands.length > 0) bar(selected, colorOf('accent'), 3);
}
