// Tells a realm's surfaces when a frame ends, so that those whose pictures nobody takes can skip drawing.
// Presenting would not do as the sign: a context that draws only to textures is never presented.
'use strict';

const { LivingSet } = require('../../webgl/garbage');

/** @typedef {import('../realm').Realm} Realm */
/** @typedef {{ endFrame: () => void }} Surface */

/** @type {WeakMap<Realm, LivingSet<Surface>>} */
const surfaces = new WeakMap();

/**
 * @param {Realm} realm
 * @param {Surface} surface
 */
function allowSkipping(realm, surface) {
  // On the real clock a page could tell, by how long its calls take.
  if (!realm.host.virtualTime) return;
  surfaces.set(realm, (surfaces.get(realm) ?? new LivingSet()).add(surface));
}

/** @param {Realm} realm */
function endFrame(realm) {
  for (const surface of surfaces.get(realm) ?? []) surface.endFrame();
}

module.exports = { allowSkipping, endFrame };
