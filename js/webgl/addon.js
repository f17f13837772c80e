// Loads the C half of the bindings, which src/node/addon.h describes, and gives it types.
'use strict';

/**
 * @typedef {object} Event
 * @property {'error' | 'warning' | 'command' | 'draw' | 'wait' | 'sweep'
 *   | 'lost' | 'lostOnRequest' | 'restoreRequest'} kind
 * @property {string} text
 * @property {ArrayBuffer[]} blobs Of a command.
 */

/**
 * An error's or a warning's event has the rest of a GlFinding (src/gl/gl.h).
 * @typedef {object} FindingFields
 * @property {string} name Its kind.
 * @property {string | null} fix
 * @property {number} id
 * @property {number} cause
 * @property {number} blamed
 * @property {{call: number, note: string}[]} related
 * @property {import('./inspection').ShaderPlace | null} shader
 */

/**
 * The functions from `run` on act on the context whose id is in `header`, and find their numbers in `ints`.
 * @typedef {object} Addon
 * @property {string} version
 * @property {string} fingerprint Of the table of operations.
 * @property {number} MAX_SIZE
 * @property {number} MAX_THREADS
 * @property {number} FOREIGN_NAME
 * @property {number} FOREIGN_LOCATION
 * @property {number} NULL_LOCATION
 * @property {Int32Array} header The context's id, the operation's number, and an inspected call's.
 * @property {Int32Array} ints
 * @property {Float32Array} floats
 * @property {Float64Array} doubles
 * @property {Int32Array} intList
 * @property {Float32Array} floatList
 * @property {(Event & FindingFields)[]} events What the last call has to tell.
 * @property {(settings: object) => {device: 'cpu' | 'gpu', isa: string, threads: number}} defaults
 * @property {(settings: object, owner: object) => number} create Gives the id.
 * @property {() => {sweep(): void}[]} livingOwners Frees the other owners' contexts.
 * @property {(object: object) => unknown} weaken Gives a handle that does not keep the object alive.
 * @property {(handle: unknown) => object | undefined} strengthen
 * @property {(array: ArrayBufferView) => void} discard Frees its memory, and leaves it with mostly zeros.
 * @property {(a?: unknown, b?: unknown, c?: unknown) => any} run
 * @property {() => void} resize Numbers: width, height.
 * @property {() => void} present
 * @property {() => void} endFrame
 * @property {() => void} endTask
 * @property {() => {width: number, height: number}} drawingBufferSize
 * @property {(pixels: Uint8ClampedArray) => void} snapshot Numbers: presented, premultiplied.
 * @property {() => void} allowRestore
 * @property {() => boolean} restore
 * @property {() => void} destroy
 * @property {() => string[] | null} supportedExtensions
 * @property {() => boolean} convertsColors Whether an uploaded image's colour profile applies.
 * @property {(wrapper: object) => void} watch Number: the name.
 * @property {() => object | undefined} wrapperOf Number: the name.
 * @property {() => object[] | undefined} attachedWrappers Number: the container's name.
 * @property {() => boolean} isBound As of the last sweep. Number: the name.
 * @property {() => void} sweep
 * @property {() => {draws: number, links: number}} conclude
 * @property {() => void} record Numbers: whether to, the pictures' size, whether a pixel, its x and y.
 */

/** @type {Addon} */
const addon = require(require('./binaries').ADDON);

module.exports = addon;
