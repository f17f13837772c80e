// Shaders that grow in one respect each, chosen so that a compiler's step that is quadratic in that respect
// stands out. Each function gives a Filter's shader with `n` of its thing.
'use strict';

/** @param {number} n @param {(i: number) => string} item */
const many = (n, item, separator = '\n') => Array.from({ length: n }, (_, i) => item(i)).join(separator);

/** @param {string} body @param {string} [globals] */
const shader = (body, globals = '') => `uniform vec4 u; uniform int k; uniform sampler2D s;
${globals}
void main() { vec4 c = u + gl_FragCoord;
${body}
color = c; }`;

/** Variables that all stay live across `middle`. @param {number} n @param {string} middle */
const live = (n, middle) =>
  shader(many(n, (i) => `float v${i} = c.x * ${i}.5;`) + middle + many(n, (i) => `c.y += v${i};`));

/** @param {string} body */
const loop = (body) => `for (int i = 0; i < k; i++) { ${body} }`;

/** @param {number} n */
const table = (n) => `const float t[${n}] = float[](${many(n, (i) => `${i}.`, ',')});`;

/** @type {Record<string, (n: number) => string>} */
const shapes = {
  'dependent statements': (n) => shader(many(n, (i) => `c.x = c.x * c.y + ${i}.5;`)),
  'terms of a sum': (n) => shader(`c.x = ${many(n, (i) => `c.y * ${i}.`, '+')};`),
  'terms of a condition': (n) => shader(`if (${many(n, (i) => `c.y != ${i}.`, '&&')}) c.x = 1.;`),
  'work on uniforms': (n) => shader(many(n, (i) => `c.x *= u.x + ${i}.;`)),
  'texture lookups': (n) => shader(many(n, (i) => `c.x += texture(s, c.yz + ${i}.).x;`)),
  'live variables': (n) => live(n, ''),
  'variables that a loop changes': (n) => live(n, loop(many(n, (i) => `v${i} += c.y;`))),
  'variables that a loop shifts': (n) => live(n, loop(many(n - 1, (i) => `v${i} = v${i + 1};`))),
  'variables across branches': (n) => live(n, many(n, (i) => `if (k > ${i}) ${loop(`v${i} += c.y;`)}`)),
  'scopes': (n) => shader(many(n, () => '{ float x = c.x; c.y *= x; }')),
  'ifs': (n) => shader(many(n, (i) => `if (c.x > ${i}.5) c.y += c.z;`)),
  'else-ifs': (n) => shader(`${many(n, (i) => `if (c.x > ${i}.5) c.y += ${i}.; else`)} c.z = 1.;`),
  'loops': (n) => shader(many(n, (i) => loop(`c.x = c.x * c.y + ${i}.;`))),
  'breaks': (n) => shader(loop(many(n, (i) => `if (c.x > ${i}.5) break; c.x *= c.y;`))),
  'discards': (n) => shader(many(n, (i) => `if (c.x > ${i}.5) discard; c.x *= c.y;`)),
  'returns': (n) => shader('c.x = f(c.x);',
    `float f(float x) { ${many(n, (i) => `if (x > ${i}.5) return x * ${i}.; x *= x;`)} return x; }`),
  'scattered cases': (n) =>
    shader(`switch (int(c.x)) { ${many(n, (i) => `case ${i * 7919 % 100003}: c.y *= ${i}.; break;`)} }`),
  'cases that fall through': (n) =>
    shader(`switch (int(c.x)) { ${many(n, (i) => `case ${i}: c.y *= ${i}.;`)} }`),
  'overloads': (n) => shader(many(n, (i) => `c.x = f(S${i}(c.x));`),
    many(n, (i) => `struct S${i} { float a; }; float f(S${i} x) { return x.a + ${i}.; }`)),
  'functions and globals': (n) => shader(many(n, (i) => `c.x += f${i}();`),
    many(n, (i) => `float g${i} = ${i}.; float f${i}() { if (u.x > g${i}) g${i} += u.y; return g${i}; }`)),
  'fields': (n) => shader(`S v; ${many(n, (i) => `v.m${i} = c.x + ${i}.; c.y *= v.m${i};`)}`,
    `struct S { ${many(n, (i) => `float m${i};`)} };`),
  'constants from constants': (n) => shader(`c.x *= k${n};`,
    `const float k0 = 1.; ${many(n, (i) => `const float k${i + 1} = k${i} + 1.;`)}`),
  'lookups in a table': (n) => shader(many(n, () => 'c.x += t[int(c.x)];'), table(n)),
  'elements of an array': (n) =>
    shader(`float a[${n}]; ${many(n, (i) => `a[${i}] = c.x + ${i}.;`)} c.x = a[int(c.y)];`),
  'computed indices': (n) =>
    shader(`float a[${n}]; ${many(n, () => 'a[int(c.x)] = c.y; c.x += a[int(c.z)];')}`),
  'unused inputs': (n) => shader('', many(n, (i) => `uniform float u${i}; in float w${i};`)),
  'macros': (n) => shader(many(n, (i) => `c.x *= M${i};`), many(n, (i) => `#define M${i} (${i}. + c.y)`)),
  'macros from macros': (n) =>
    shader(`c.x *= M${n};`, `#define M0 1.\n${many(n, (i) => `#define M${i + 1} M${i}`)}`),
  'conditional lines': (n) => shader(many(n, (i) => `#if ${i} > 3\nc.x *= c.y;\n#endif`)),
};

module.exports = { shapes };
