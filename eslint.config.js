'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['build/', 'tests/mistakes/pages/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      'array-callback-return': 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      indent: ['error', 2, { SwitchCase: 1, flatTernaryExpressions: true }],
      'max-len': ['error', { code: 110, ignoreUrls: true, ignoreRegExpLiterals: true }],
      'max-lines': ['error', 900],
      'no-throw-literal': 'error',
      'no-trailing-spaces': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'object-shorthand': 'error',
      'prefer-const': 'error',
      quotes: ['error', 'single', { avoidEscape: true, allowTemplateLiterals: true }],
      semi: 'error',
    },
  },
  {
    ignores: ['examples/**'],
    languageOptions: { globals: globals.node },
  },
  {
    files: ['**/*.js'],
    ignores: ['examples/**'],
    languageOptions: { sourceType: 'commonjs' },
  },
  {
    files: ['js/**'],
    rules: {
      'no-restricted-syntax': ['error', {
        selector: 'CallExpression > MemberExpression.callee[property.name="realpathSync"]',
        message: 'Use realpathSync.native. This one does not follow `link/..` as the kernel does.',
      }],
    },
  },
  {
    // Pages share their top-level names between scripts.
    files: ['examples/**/*.js'],
    languageOptions: { sourceType: 'script', globals: globals.browser },
    rules: { 'no-unused-vars': ['error', { vars: 'local' }] },
  },
  {
    // These run in Node, most with a jsdom window as their global.
    files: ['examples/dom/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.jest } },
  },
  {
    // These run in a report, or send functions there.
    files: ['js/explain/report/viewer/*.mjs', 'tests/explain/report.test.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['**/*generated*', '**/generated/**'],
    rules: { 'max-len': 'off', 'max-lines': 'off' },
  },
];
