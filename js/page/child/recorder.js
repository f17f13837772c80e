// Records the clears and draws of one frame. Details are costly and a frame's end is not known beforehand, so
// it takes two runs of the page: the first counts commands, and the second records those that it is told.
'use strict';

const { createHash } = require('node:crypto');
const { traceOf } = require('./place');

/** @typedef {import('../../dom/canvas/backing').Backing} Backing */
/** @typedef {import('../../webgl/inspection').Command} Command */
/** @typedef {import('../../webgl/inspection').Picture} Picture */

/**
 * What one recording may hold. A longer frame has pictures after evenly spaced commands, and smaller ones.
 */
const MOST = {
  commands: 10_000,
  detailed: 3000,
  pictured: 240,
  side: 1024,
  pixels: 16e6,
  texturePixels: 8e6,
  edges: 300_000,
  characters: 48 << 20,
};

class Recorder {
  /** @type {Map<Backing, { count: number, first: number, frame: number }>} `first` began the latest frame. */
  #tallies = new Map();
  /** @type {object[]} */
  #commands = [];
  /** @type {Picture[]} */
  #pictures = [];
  /** @type {Map<string, number>} The index of each picture, by its hash. */
  #indices = new Map();
  /** @type {Map<number, object>} */
  #programs = new Map();
  #spent = { texturePixels: 0, characters: 0, edges: 0 };
  #watch;
  #stride = 1;
  #side = 0;

  /** @param {import('../../explain/evidence').Watch} watch */
  constructor(watch) {
    this.#watch = watch;
    if (!watch.frame) return;
    const { count } = watch.frame;
    this.#stride = Math.ceil(count / MOST.pictured);
    const pictured = Math.ceil(count / this.#stride);
    this.#side = Math.min(Math.floor(Math.sqrt(MOST.pixels / pictured)), MOST.side);
  }

  /** @param {Backing} backing Has just been given a WebGL context. */
  add(backing) {
    const { counts, frame } = this.#watch;
    this.#tallies.set(backing, { count: 0, first: 0, frame: 0 });
    if (counts || frame?.context === this.#tallies.size - 1) this.#prepare(backing, 0);
  }

  /**
   * @param {Backing} backing
   * @param {Command} command
   */
  onCommand(backing, command) {
    const tally = this.#tallies.get(backing);
    if (!tally) return;
    if (command.frame !== tally.frame) Object.assign(tally, { first: tally.count, frame: command.frame });
    const index = tally.count++ - (this.#watch.frame?.first ?? Infinity);
    if (index >= 0) this.#keep(command, index);
    if (index >= -1) this.#prepare(backing, tally.count);
  }

  /**
   * The commands of a canvas's latest frame. For a canvas without WebGL, those of the first that has some.
   * @param {HTMLCanvasElement | undefined} canvas
   */
  lastFrame(canvas) {
    const frames = [...this.#tallies].map(([backing, { count, first }], context) => ({
      context,
      first,
      count: count - first,
      isShown: (backing.placeholder ?? backing).element === canvas,
    }));
    return frames.find(({ isShown }) => isShown) ?? frames.find(({ count }) => count > 0);
  }

  recording() {
    const pictures = this.#pictures.map(({ width, height }) => ({ width, height }));
    const value = { commands: this.#commands, programs: [...this.#programs.values()], pictures };
    return { value, body: Buffer.concat(this.#pictures.map(({ data }) => data)) };
  }

  /** @param {number} index Within the frame. */
  #isPictured(index) {
    return (Number(this.#watch.frame?.count) - 1 - index) % this.#stride === 0;
  }

  /**
   * Tells a surface what to note of its next command.
   * @param {Backing} backing
   * @param {number} next Counted from the context's first.
   */
  #prepare(backing, next) {
    const { frame, pixel, details } = this.#watch;
    const index = next - (frame?.first ?? Infinity);
    let pictureSize = 0;
    if (details && index >= 0)
      pictureSize = this.#isPictured(index) ? this.#side : Number(index < MOST.detailed);
    // The last is the one that its reader sees first.
    if (details && index + 1 === frame?.count) pictureSize = MOST.side;
    backing.drawing?.surface?.record({ pictureSize, pixel: index >= 0 ? pixel : undefined });
  }

  /**
   * @param {Command} command
   * @param {number} index
   */
  #keep(command, index) {
    const isPictured = this.#isPictured(index);
    const isListed = this.#watch.details && (index < MOST.commands || isPictured);
    if (!isListed && !(command.history && this.#commands.length < MOST.commands)) return;
    const { stack, details, ...facts } = command;
    const { picture, wireframe, program, textures, ...rest } = details ?? {};
    const hasRoom = this.#spent.characters < MOST.characters;
    if (program && hasRoom && !this.#programs.has(program.id)) {
      this.#programs.set(program.id, program);
      this.#spent.characters += program.vertex.length + program.fragment.length;
    }
    const optional = hasRoom && {
      ...rest,
      program: program?.id,
      textures: textures?.map((texture) => ({
        ...texture,
        picture: this.#keepTexture(texture.picture, isPictured),
      })),
      wireframe: wireframe && this.#keepWireframe(wireframe, index),
    };
    this.#spent.characters += JSON.stringify(optional).length;
    const shown = isPictured && picture ? this.#keepPicture(picture) : undefined;
    this.#commands.push({ ...facts, ...optional, index, frames: traceOf({ stack }), picture: shown });
  }

  /**
   * What one draw leaves of its share of the edges goes to those after it.
   * @param {Float32Array} wireframe
   * @param {number} index
   */
  #keepWireframe(wireframe, index) {
    const sharers = Math.max(Math.min(Number(this.#watch.frame?.count), MOST.detailed) - index, 1);
    const kept = wireframe.subarray(0, 4 * Math.floor((MOST.edges - this.#spent.edges) / sharers));
    this.#spent.edges += kept.length / 4;
    return Array.from(kept, (x) => Math.round(x * 4) / 4);
  }

  /** @type {(picture: Picture | undefined, isWanted: boolean) => number | undefined} */
  #keepTexture(picture, isWanted) {
    if (!picture || !isWanted) return undefined;
    const before = this.#pictures.length;
    const index = this.#keepPicture(picture, this.#spent.texturePixels < MOST.texturePixels);
    if (this.#pictures.length > before) this.#spent.texturePixels += picture.width * picture.height;
    return index;
  }

  /**
   * Equal pictures are kept once.
   * @param {Picture} picture
   */
  #keepPicture(picture, mayAdd = true) {
    const hash = createHash('sha1').update(`${picture.width}:`).update(picture.data).digest('base64');
    if (mayAdd && !this.#indices.has(hash)) this.#indices.set(hash, this.#pictures.push(picture) - 1);
    return this.#indices.get(hash);
  }
}

module.exports = { Recorder };
