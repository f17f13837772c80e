// Rastra decodes no video. A <video> fails to load, and the user is told, where jsdom's would stay silent.
'use strict';

const { currentStack, watchAttributes } = require('../bindings');

/**
 * @param {import('../index').PageWindow} window
 * @param {import('../index').Host} host
 */
function installVideo(window, host) {
  const { Event } = window;
  for (const tag of /** @type {const} */ (['video', 'source'])) {
    watchAttributes(window, tag, (element, name) => {
      if (name !== 'src' || !element.getAttribute('src')) return;
      const cause = { stack: currentStack(), element };
      host.queueTask(() => {
        if (!element.closest('video')) return;
        host.report({ type: 'error', source: 'browser', text: 'Rastra does not play video' }, cause);
        element.dispatchEvent(new Event('error'));
      });
    });
  }
}

module.exports = { installVideo };
