// Messages between the scopes of a page: ports, broadcasts, window.postMessage and structuredClone.
'use strict';

const { define, defineClass, dispatchTrusted } = require('../../../dom/bindings');
const { serialize, transferListOf, transferables } = require('./clone');
const { defineHandler } = require('./events');

/** @typedef {import('../scope').Scope} Scope */
/** @typedef {ReturnType<typeof serialize>} Message */

/** @type {WeakMap<object, Endpoint>} Of each MessagePort that has not been transferred. */
const endpoints = new WeakMap();
/** @type {WeakMap<Scope, (endpoint: Endpoint) => object>} */
const portMakers = new WeakMap();
/** @type {Map<object, { name: string, scope: Scope }>} The open BroadcastChannels, oldest first. */
const broadcasts = new Map();

/**
 * @param {Scope} scope
 * @param {object} target
 * @param {Message} message
 * @param {MessageEventInit} [init]
 */
function deliver(scope, target, message, init) {
  const { Array, MessageEvent } = scope.realm;
  const { value, transferred } = message(scope);
  const ports = Object.freeze(Array.from(transferred).filter((item) => endpoints.has(Object(item))));
  // jsdom's own attributes would turn undefined into null, and unwrap the ports.
  const event = Object.defineProperties(new MessageEvent('message', init), {
    data: { value, enumerable: true },
    ports: { value: ports, enumerable: true },
  });
  dispatchTrusted(target, event);
}

/** One end of a channel. It stays while its port is transferred, and keeps the messages meanwhile. */
class Endpoint {
  /** @type {Endpoint | null} */
  #peer = null;
  /** @type {Set<Message>} Oldest first. */
  #waiting = new Set();
  /** @type {{ scope: Scope, target: object } | null} */
  #receiver = null;

  static pair() {
    const [a, b] = [new Endpoint(), new Endpoint()];
    a.#peer = b;
    b.#peer = a;
    return [a, b];
  }

  /**
   * postMessage
   * @param {Scope} sender
   * @param {unknown[]} args
   */
  post(sender, args) {
    if (args.length === 0) throw new sender.realm.TypeError('postMessage takes a message.');
    const message = serialize(sender, args[0], transferListOf(args[1]));
    const peer = this.#peer;
    if (!peer) return;
    peer.#waiting.add(message);
    peer.#queueDelivery();
  }

  /**
   * @param {Scope} scope
   * @param {object} target Gets the events.
   */
  start(scope, target) {
    if (this.#receiver) return;
    this.#receiver = { scope, target };
    this.#waiting.forEach(() => this.#queueDelivery());
  }

  pause() {
    this.#receiver = null;
  }

  /** What this end has already posted still arrives. */
  close() {
    if (this.#peer) this.#peer.#peer = null;
    this.#peer = null;
    this.#waiting.clear();
  }

  #queueDelivery() {
    const receiver = this.#receiver;
    receiver?.scope.queueTask(() => {
      const [message] = this.#waiting;
      if (receiver === this.#receiver && this.#waiting.delete(message)) {
        deliver(receiver.scope, receiver.target, message);
      }
    });
  }
}

/** @param {Scope} scope */
function installChannels(scope) {
  const { global, realm } = scope;
  const start = (/** @type {object} */ port) => endpoints.get(port)?.start(scope, port);

  class MessagePort extends realm.EventTarget {
    /** @param {Endpoint} endpoint */
    constructor(endpoint) {
      if (!(endpoint instanceof Endpoint)) throw new realm.TypeError('Illegal constructor');
      super();
      endpoints.set(this, endpoint);
      transferables.set(this, () => {
        endpoint.pause();
        endpoints.delete(this);
        transferables.delete(this);
        return (receiver) => Object(portMakers.get(receiver)?.(endpoint));
      });
    }

    postMessage(/** @type {unknown[]} */ ...args) {
      endpoints.get(this)?.post(scope, args);
    }

    start() {
      start(this);
    }

    close() {
      endpoints.get(this)?.close();
    }
  }
  defineHandler(MessagePort.prototype, 'message', { onSet: start });
  defineHandler(MessagePort.prototype, 'messageerror');
  defineClass(global, MessagePort);
  portMakers.set(scope, (endpoint) => new MessagePort(endpoint));

  defineClass(global, class MessageChannel {
    #ports = Endpoint.pair().map((endpoint) => new MessagePort(endpoint));

    get port1() {
      return this.#ports[0];
    }

    get port2() {
      return this.#ports[1];
    }
  });
}

/** @param {Scope} scope */
function installBroadcasts(scope) {
  const { global, realm } = scope;
  const { origin } = global;

  class BroadcastChannel extends realm.EventTarget {
    /** @param {unknown} name */
    constructor(name) {
      super();
      this.name = String(name);
      for (const [channel, opened] of broadcasts) if (opened.scope.closed) broadcasts.delete(channel);
      broadcasts.set(this, { name: this.name, scope });
    }

    /** @param {unknown} value */
    postMessage(value) {
      if (!broadcasts.has(this)) throw new realm.DOMException('The channel is closed.', 'InvalidStateError');
      for (const [channel, { name, scope: receiver }] of broadcasts) {
        if (channel === this || name !== this.name) continue;
        const message = serialize(scope, value, []);
        receiver.queueTask(() => broadcasts.has(channel) && deliver(receiver, channel, message, { origin }));
      }
    }

    close() {
      broadcasts.delete(this);
    }
  }
  for (const type of ['message', 'messageerror']) defineHandler(BroadcastChannel.prototype, type);
  defineClass(global, BroadcastChannel);
}

/** @param {Scope} scope */
function installMessaging(scope) {
  installChannels(scope);
  installBroadcasts(scope);
  define(scope.global, {
    structuredClone: (/** @type {unknown} */ value, /** @type {any} */ options = undefined) =>
      serialize(scope, value, options?.transfer ?? [])(scope).value,
  });
}

/** @param {Scope} scope A window's. */
function installWindowMessages(scope) {
  const { global: window } = scope;
  const { origin } = window;
  define(window, {
    postMessage(/** @type {unknown} */ value, /** @type {any[]} */ ...[target = '/', transfer]) {
      const options = typeof target === 'object' ? target : { targetOrigin: target, transfer };
      const wanted = options?.targetOrigin ?? '/';
      const message = serialize(scope, value, options?.transfer ?? []);
      if (wanted !== '*' && wanted !== '/' && URL.parse(wanted)?.origin !== origin) return;
      // V8 does not tell which window's script is calling. It is nearly always the one that was last entered.
      const { entered = scope } = scope.services;
      const source = entered.owner ? window : entered.global;
      scope.queueTask(() => deliver(scope, window, message, { origin: source.origin, source }));
    },
  });
}

module.exports = { Endpoint, installMessaging, installWindowMessages };
