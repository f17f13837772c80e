// V8 compiles WebAssembly on other threads, and the loop must wait for that as for any other load. Instances
// are made in a task, since making one runs the module's own code.
'use strict';

/** @param {import('../scope').Scope} scope */
function installWebAssembly(scope) {
  const { Promise, TypeError, WebAssembly } = scope.realm;
  const { Instance, Module, compile: compileOnThreads } = WebAssembly;

  /** @param {BufferSource} bytes */
  const compile = (bytes) => scope.settleInTask(compileOnThreads(bytes));

  /** @param {Response | PromiseLike<Response>} source */
  const compileStreaming = (source) => Promise.resolve(source).then((response) => {
    if (Reflect.get(Object(response), Symbol.toStringTag) !== 'Response') {
      throw new TypeError('WebAssembly can be streamed only from a Response.');
    }
    if (!response.ok) throw new TypeError(`Cannot compile a response of status ${response.status}.`);
    if (response.headers.get('content-type')?.toLowerCase() !== 'application/wasm') {
      throw new TypeError("Incorrect response MIME type. Expected 'application/wasm'.");
    }
    return response.arrayBuffer();
  }).then(compile);

  /** @type {(imports?: WebAssembly.Imports) => (module: WebAssembly.Module) => object} */
  const withInstance = (imports) => (module) =>
    Object.assign(new scope.realm.Object(), { module, instance: new Instance(module, imports) });

  Object.assign(WebAssembly, {
    compile,
    compileStreaming,
    instantiate(/** @type {any} */ source, /** @type {WebAssembly.Imports} */ imports) {
      if (!(source instanceof Module)) return compile(source).then(withInstance(imports));
      return scope.settleInTask(Promise.resolve()).then(() => new Instance(source, imports));
    },
    instantiateStreaming: (/** @type {Response} */ source, /** @type {WebAssembly.Imports} */ imports) =>
      compileStreaming(source).then(withInstance(imports)),
  });
}

module.exports = { installWebAssembly };
