// What is kept and what is collected. Each test has a process of its own, with gc() at hand.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { runAlone } = require('./support');

// AddressSanitizer holds freed memory back.
const measuresMemory = { skip: Boolean(process.env.LD_PRELOAD) };

test('a bound or attached object keeps its wrapper and its properties', () => {
  runAlone(async ({ assert, open, useProgram }) => {
    const gl = open();
    const tagged = (object, tag) => Object.assign(object, { tag });
    const framebuffer = gl.createFramebuffer();
    (() => {
      gl.bindBuffer(gl.ARRAY_BUFFER, tagged(gl.createBuffer(), 'buffer'));
      gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 0, 0);
      gl.bindBuffer(gl.ARRAY_BUFFER, null);
      const texture = tagged(gl.createTexture(), 'texture');
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      gl.bindTexture(gl.TEXTURE_2D, null);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      const program = tagged(useProgram(gl, 'void main() {}'), 'program');
      for (const shader of gl.getAttachedShaders(program)) gl.deleteShader(tagged(shader, 'shader'));
    })();
    for (let i = 0; i < 4; i++) {
      globalThis.gc();
      await require('node:timers/promises').setTimeout(1);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const name = gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME;
    const objects = [
      gl.getVertexAttrib(1, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
      gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, name),
      program,
      ...gl.getAttachedShaders(program),
    ];
    assert.deepEqual(objects.map(({ tag }) => tag), ['buffer', 'texture', 'program', 'shader', 'shader']);
  });
});

test('dropped objects and contexts are collected, even those that point at each other', () => {
  runAlone(async ({ assert, open }) => {
    const kept = open();
    const references = [kept, open()].flatMap((gl) => {
      const [unbound, bound] = [gl.createTexture(), gl.createTexture()];
      for (const texture of [unbound, bound]) gl.bindTexture(gl.TEXTURE_2D, Object.assign(texture, { gl }));
      return [gl, unbound, bound].map((object) => new WeakRef(object));
    });
    for (let i = 0; i < 4; i++) {
      await require('node:timers/promises').setTimeout(1);
      globalThis.gc();
    }
    const alive = references.map((reference) => reference.deref() !== undefined);
    assert.deepEqual(alive, [true, false, true, false, false, false]);
    assert.equal(require('./js/webgl/addon').livingOwners().length, 1);
    assert.equal(kept.isContextLost(), false);
  });
});

test('what is attached lives as long as its container, even if it points back at it', () => {
  runAlone(async ({ assert, open }) => {
    const gl = open(4, 4, { createWebGL2Context: true });
    const attachers = {
      Framebuffer(framebuffer) {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.bindTexture(gl.TEXTURE_2D, null);
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        return texture;
      },
      Program(program) {
        gl.attachShader(program, gl.createShader(gl.FRAGMENT_SHADER));
        return gl.getAttachedShaders(program)[0];
      },
      VertexArray(array) {
        const buffer = gl.createBuffer();
        gl.bindVertexArray(array);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        for (const index of [0, 15]) gl.vertexAttribPointer(index, 4, gl.FLOAT, false, 0, 0);
        gl.bindBuffer(gl.ARRAY_BUFFER, null);
        gl.bindVertexArray(null);
        return buffer;
      },
      TransformFeedback(feedback) {
        const buffer = gl.createBuffer();
        gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, feedback);
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 3, buffer);
        gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, null);
        gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, null);
        return buffer;
      },
    };
    const containers = Object.keys(attachers).map((kind) => gl[`create${kind}`]());
    const attached = Object.values(attachers).map((attach, i) =>
      new WeakRef(Object.assign(attach(containers[i]), { container: containers[i] })));
    async function survivors() {
      for (let i = 0; i < 4; i++) {
        await require('node:timers/promises').setTimeout(1);
        globalThis.gc();
      }
      return attached.filter((reference) => reference.deref()).length;
    }
    assert.equal(await survivors(), 4);
    containers.fill(null);
    assert.equal(await survivors(), 0);
    assert.deepEqual(gl.findings, []);
  });
});

test('a dropped context does not wait for the turn in which its fence would be signalled', () => {
  runAlone(({ assert, open }) => {
    for (let i = 0; i < 20; i++) {
      const gl = open(4, 4, { createWebGL2Context: true });
      gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    globalThis.gc();
    assert.ok(require('./js/webgl/addon').livingOwners().length <= 1);
  });
});

test('the names of collected objects are given out again without confusion', () => {
  runAlone(({ assert, open }) => {
    const gl = open();
    const kept = [];
    for (let size = 1; size <= 20000; size++) {
      const buffer = Object.assign(gl.createBuffer(), { size });
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, size % 251, gl.STATIC_DRAW);
      if (size % 97 === 0) kept.push(buffer);
      if (size % 4000 === 0) globalThis.gc();
    }
    for (const buffer of kept) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      assert.equal(gl.getParameter(gl.ARRAY_BUFFER_BINDING), buffer);
      assert.equal(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), buffer.size % 251);
    }
  });
});

test('textures dropped within one turn of the event loop do not pile up', measuresMemory, () => {
  const { stdout } = runAlone(({ open }) => {
    const gl = open();
    const pixels = new Uint8Array(4 << 20).fill(1);
    for (let i = 0; i < 300; i++) {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1024, 1024, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    }
    console.log(process.resourceUsage().maxRSS / 1024);
  });
  assert.ok(Number(stdout) < 500, `1200 MB were dropped, and the peak was ${stdout} MB`);
});

test('contexts dropped within one turn of the event loop do not pile up', measuresMemory, () => {
  const { stdout } = runAlone(({ open }) => {
    const data = new Uint8Array(4 << 20).fill(1);
    for (let i = 0; i < 300; i++) {
      const gl = open();
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
    }
    console.log(process.resourceUsage().maxRSS / 1024);
  });
  assert.ok(Number(stdout) < 500, `1200 MB were dropped, and the peak was ${stdout} MB`);
});

test('V8 is told of what a context keeps for later, so few wait to be collected', measuresMemory, () => {
  runAlone(({ assert, open }) => {
    const { livingOwners } = require('./js/webgl/addon');
    for (let i = 0; i < 100; i++) {
      const gl = open();
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      for (const megabytes of [16, 8, 0]) gl.bufferData(gl.ARRAY_BUFFER, megabytes << 20, gl.STATIC_DRAW);
      if (i % 25 === 24) assert.ok(livingOwners().length < 20, `${livingOwners().length} are alive`);
    }
  });
});

test('10,000 programs that are only dropped stay far below their total size', measuresMemory, () => {
  runAlone(({ assert, open, useProgram }) => {
    const gl = open(4, 4, { memoryLimit: 400 << 20 });
    for (let i = 0; i < 10000; i++) useProgram(gl, `void main() { gl_FragColor = vec4(${i}); }`);
    assert.deepEqual(gl.findings, []);
  });
});

test('memory and mappings are flat over 10,000 contexts, resizes and frames', measuresMemory, () => {
  runAlone(({ assert, drawTriangle, open, read, useProgram }) => {
    const mappings = () => require('node:fs').readFileSync('/proc/self/maps', 'latin1').split('\n').length;
    const gl = open();
    useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
    const [early, late] = [2000, 8000].map((steps) => {
      for (let i = 0; i < steps; i++) {
        const other = open(16, 16);
        read(other);
        if (i % 2) other.getExtension('STACKGL_destroy_context').destroy();
        gl.getExtension('STACKGL_resize_drawingbuffer').resize(1 + i * 37 % 300, 1 + i * 91 % 300);
        drawTriangle(gl);
        read(gl);
      }
      return { megabytes: process.memoryUsage.rss() >> 20, mappings: mappings() };
    });
    const isFlat = late.megabytes < early.megabytes + 64 && late.mappings < early.mappings + 1000;
    assert.ok(isFlat, JSON.stringify([early, late]));
  });
});

test('any number of contexts can be alive', () => {
  runAlone(({ assert, fill, open, read }) => {
    const colors = Array.from({ length: 1000 }, (_, i) => [i & 255, i >> 8, 0, 255]);
    const contexts = colors.map(() => open());
    contexts.forEach((gl, i) => fill(gl, colors[i]));
    assert.deepEqual(contexts.map((gl) => read(gl)), colors);
  });
});

test('contexts work in workers, which may end or be ended with work in hand', () => {
  const { stdout } = runAlone(async () => {
    const { once } = require('node:events');
    const { Worker } = require('node:worker_threads');
    const work = () => {
      const { parentPort, workerData } = require('node:worker_threads');
      const { drawTriangle, open, read, useProgram } = require('./tests/webgl/support');
      const gl = open(256, 256, { threads: 3 });
      useProgram(gl, `void main() { gl_FragColor = vec4(${workerData}.0 / 255.0); }`);
      drawTriangle(gl);
      parentPort.postMessage(read(gl)[0]);
      do {
        read(gl);
        drawTriangle(gl);
      } while (workerData % 2);
    };
    for (const round of [[1, 2, 3], [4, 5]]) {
      console.log(await Promise.all(round.map(async (workerData) => {
        const worker = new Worker(`(${work})()`, { eval: true, workerData });
        const exit = once(worker, 'exit');
        const [value] = await once(worker, 'message');
        if (workerData % 2) worker.terminate();
        await exit;
        return value;
      })));
    }
  });
  assert.equal(stdout, '[ 1, 2, 3 ]\n[ 4, 5 ]\n');
});
