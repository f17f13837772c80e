// What a surface tells of its use: findings always, and while it is inspected a record of its commands.

/** The lines of a V8 stack trace, from the caller of the GL method outwards. Formatted when first read. */
export type Stack = string;

export interface Finding {
  severity: 'error' | 'warning';
  /** Stable, such as 'invalid-enum', 'compile' or 'culled'. docs/node.md lists them. */
  kind: string;
  /** What happened, with the values involved. A failed compile or link quotes its log on further lines. */
  message: string;
  /** What to change, as a sentence without a full stop. Absent if the message says it all. */
  fix?: string;
  /** Of the call to blame: the one that failed, or set the fatal state, or else the draw. */
  readonly stack: Stack;
  /** Other calls that took part. Only an inspected surface knows them. */
  related: RelatedCall[];
  /** Where in a shader the fault is. `stack` is then of the compile, the link or the draw. */
  shader?: ShaderPlace;
  /** Unique within the thread, and above 0. Every repeat of an error has its own. */
  id: number;
  /** The `id` of the earlier finding that this one follows from. That one has no cause itself. */
  cause?: number;
}

export interface RelatedCall {
  /** Such as "the draw" or "culling was enabled here". */
  note: string;
  readonly stack: Stack;
}

export interface ShaderPlace {
  stage: 'vertex' | 'fragment';
  /** As shaderSource got it. */
  source: string;
  /** From 1. */
  line: number;
  /** From 1, in code points; 0 if it is not known. */
  column: number;
}

/** What `surface.record` asks for. Every clear and draw from then on goes to `onCommand`. */
export interface RecordOptions {
  /** Adds `details`, whose pictures are scaled down to at most this many pixels a side. 0 for no details. */
  pictureSize?: number;
  /** Adds `history` to the commands on the canvas. From its top left corner. */
  pixel?: { x: number; y: number };
}

/** RGBA bytes as they are stored, top row first. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A number that is not finite is 'NaN', 'Infinity' or '-Infinity', so that a record survives JSON. */
export type Real = number | string;

/** The steps at which a draw can vanish, in the pipeline's order. */
export type Step =
  | 'empty' | 'not-finite' | 'clipped' | 'degenerate' | 'culled' | 'rasterizer-discard' | 'viewport'
  | 'no-coverage' | 'scissored' | 'discarded' | 'stencil' | 'depth' | 'masked' | 'unchanged';

export interface Command {
  type: 'clear' | 'draw';
  /** The method's name. */
  call: string;
  readonly stack: Stack;
  /** Counts from 1. A frame ends when the surface is presented, if it had a command. */
  frame: number;
  /** `framebuffer` is 0 for the canvas. */
  target: { framebuffer: number; width: number; height: number };
  /** Of a clear: what it set. */
  cleared?: { color?: Real[]; depth?: Real; stencil?: number };
  /** Of a draw, as are the next three. Such as 'TRIANGLES'. */
  mode?: string;
  counts?: Counts;
  /** The step that lost the last of it. Absent if it left a mark. */
  vanished?: Step;
  /** What it read that was undefined, never set or incomplete. Harmless ones are listed too. */
  inputs?: { kind: string; name: string }[];
  details?: Details;
  history?: History;
}

/** Primitives and then samples: a total, followed by how many of them each step lost. */
export interface Counts {
  /** Over all instances. */
  vertices: number;
  instances: number;
  /** Of a draw with over a million vertices, only the first primitives are counted. */
  primitives: number;
  notFinite: number;
  clipped: number;
  degenerate: number;
  culled: number;
  /** A pixel of a multisampled target has four. */
  samples: number;
  scissored: number;
  discarded: number;
  stencil: number;
  /** Hidden by earlier draws. */
  depth: number;
  passed: number;
  /** Pixels of the first colour target that differ afterwards. Absent unless details were asked for. */
  changed?: number;
}

export interface Details {
  /** The first colour target afterwards. Absent if there is none, or it holds integers. */
  picture?: Picture;
  /** The rest is of a draw. */
  milliseconds?: number;
  /**
   * x0, y0, x1, y1 of each edge, in the target's pixels from its top left corner. At most 20,000 edges, of
   * the primitives that reach the rasteriser, or if none does of the others.
   */
  wireframe?: Float32Array;
  /** One object for all draws with one link of a program. */
  program?: { id: number; vertex: string; fragment: string };
  /** At most 64 values of each. */
  uniforms?: { name: string; type: string; values: Real[]; isSet: boolean }[];
  attributes?: { name: string; type: string; source: string }[];
  textures?: {
    name: string; unit: number; width: number; height: number; format: string;
    /** Why it reads as black. */
    problem?: string;
    picture?: Picture;
  }[];
  /** The fixed functions' state in words, by name: viewport, scissor, cull, depth, stencil, blend, mask. */
  state?: Record<string, string>;
}

/** Present if the command reached the pixel. Colours run from 0 to 1. */
export interface History {
  /** The pixel once the whole command is done. */
  after: Real[];
  /** Of a draw, in order, as they cover the pixel's centre. At most 256. */
  fragments?: Fragment[];
}

export interface Fragment {
  /** Both from 0. */
  primitive: number;
  instance: number;
  /** The indices of its vertices. */
  vertices: number[];
  depth: Real;
  varyings: { name: string; values: Real[] }[];
  /** What the shader gave. Absent if it discarded. */
  color?: Real[];
  rejected?: 'culled' | 'scissored' | 'discarded' | 'stencil' | 'depth' | 'masked';
  /** The pixel after blending, unless the fragment was rejected. */
  result?: Real[];
}
