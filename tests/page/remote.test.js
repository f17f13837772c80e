// Every request here goes to one of the loopback servers that this file starts.
/* global XMLHttpRequest */
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const https = require('node:https');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { after, before, test } = require('node:test');
const { gzipSync } = require('node:zlib');
const { Remote, parseHost } = require('../../js/page/remote');
const { render } = require('../cli/support');
const { findingsOf, folderOf, openHtml, run, withShortTimeout } = require('./support');

async function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://server');
  const { method, headers: { authorization, cookie } } = request;
  switch (pathname) {
    case '/go':
      return response.writeHead(Number(searchParams.get('status') ?? 302), {
        location: searchParams.get('to') ?? '/go',
      }).end();
    case '/echo':
      return response.end(JSON.stringify([method, await text(request), authorization, cookie]));
    case '/v1/main.js':
      response.setHeader('content-encoding', 'gzip');
      return response.end(gzipSync('export { default } from "./part.js"'));
    case '/v1/part.js':
      return response.end('export default import.meta.url');
    case '/never':
      return undefined;
    default:
      return response.writeHead(404).end();
  }
}

const servers = [http.createServer(answer), http.createServer(answer)];
let [allowed, other] = [];
let otherConnections = 0;
before(async () => {
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  [allowed, other] = servers.map((server) => `127.0.0.1:${server.address().port}`);
  servers[1].on('connection', () => otherConnections++);
});
after(() => servers.forEach((server) => server.close().closeAllConnections()));

const serve = (hosts, url, ask) =>
  new Remote(hosts).serve({ url, method: 'GET', headers: {}, body: Buffer.alloc(0), ...ask });

test('no host but those named is reached, directly or by a redirect', async () => {
  const [, port] = other.split(':');
  const go = async (query) => (await serve([allowed], `http://${allowed}/go${query}`)).problem;
  for (const url of [`http://${other}/`, `http://localhost:${port}/`, `http://${allowed}@${other}/`]) {
    assert.match((await serve([allowed], url)).problem, /no network; use --allow-net \S+:\d+, or/);
    assert.match(await go(`?to=${url}`), /redirects to .*--allow-net/);
  }
  assert.match((await serve(['127.0.0.1'], `http://localhost:${port}/`)).problem, /no network/);
  assert.match(await go(`?to=file://${__filename}`), /cannot use file:/);
  assert.match(await go(''), /more than 20 times/);
  assert.equal(otherConnections, 0);
});

test('a redirect changes the method as in a browser, and keeps credentials to their origin', async () => {
  const post = { method: 'POST', body: Buffer.from('sent'), headers: { authorization: 'a', cookie: 'c' } };
  const echo = async (query) =>
    JSON.parse((await serve(['127.0.0.1'], `http://${allowed}/go?${query}`, post)).body);
  assert.deepEqual(await echo('status=307&to=/echo'), ['POST', 'sent', 'a', null]);
  assert.deepEqual(await echo(`status=302&to=http://${other}/echo`), ['GET', '', null, null]);
});

test('only a host, with or without a port, can be allowed', async () => {
  assert.deepEqual(['Unpkg.COM', '[::1]:080'].map(parseHost),
    [{ hostname: 'unpkg.com', port: undefined }, { hostname: '[::1]', port: '80' }]);
  assert.deepEqual(['', '*', 'a/b', 'https://a', 'a@b', 'a,b', 'a:99999', 1].filter(parseHost), []);
  await assert.rejects(openHtml('', {}, { allowNet: allowed }), /list of hosts/);
});

test('a page loads modules and sends requests through its parent, while its clock stands', async () => {
  const page = await openHtml('', {}, { allowNet: [allowed] });
  assert.deepEqual(await run(page, async (site) => {
    const response = await fetch(`${site}/go?status=308&to=/echo`, { method: 'PUT', body: 'put' });
    const request = new XMLHttpRequest();
    request.open('POST', `${site}/echo`, false);
    request.send('posted');
    return [
      (await import(`${site}/go?to=/v1/main.js`)).default, response.redirected, response.url,
      (await response.json())[1], JSON.parse(request.responseText)[1], (await fetch(`${site}/x`)).status,
      Date.now(),
    ];
  }, `http://${allowed}`),
  [`http://${allowed}/v1/part.js`, true, `http://${allowed}/echo`, 'put', 'posted', 404, 0]);
  assert.deepEqual(findingsOf(page),
    [`index.html:1: cannot load http://${allowed}/x: the server answers 404 Not Found`]);
});

// A server with a certificate of its own making, for an address.
async function secureServer(t, address) {
  const [key, certificate] = ['key', 'certificate'].map((name) => `${folderOf({})}/${name}.pem`);
  execFileSync('openssl', [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'.split(' '),
    '-subj', `/CN=${path.basename(path.dirname(key))}`, '-addext', `subjectAltName=IP:${address}`,
    '-keyout', key, '-out', certificate,
  ], { stdio: 'pipe' });
  const cert = fs.readFileSync(certificate, 'utf8');
  const server = https.createServer({ key: fs.readFileSync(key), cert }, answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const result = { host: `127.0.0.1:${server.address().port}`, cert, connections: 0, requests: 0 };
  server.on('connection', () => result.connections++).on('request', () => result.requests++);
  return result;
}

test('HTTPS takes a trusted certificate for the host, at each step of a redirect', async (t) => {
  const addresses = ['127.0.0.1', '127.0.0.1', '127.0.0.1', '127.0.0.1', '127.0.0.2'];
  const [first, second, unnamed, untrusted, misnamed] =
    await Promise.all(addresses.map((address) => secureServer(t, address)));
  const trusted = [first, second, unnamed, misnamed].map(({ cert }) => cert).join('');
  process.env.NODE_EXTRA_CA_CERTS = `${folderOf({ 'trusted.pem': trusted })}/trusted.pem`;
  t.after(() => delete process.env.NODE_EXTRA_CA_CERTS);

  const by = (url) => `https://${first.host}/go?status=307&to=${url}`;
  const urls = [
    by('/echo'), by(`https://${second.host}/echo`), by(`http://${allowed}/echo`),
    `http://${allowed}/go?status=307&to=https://${second.host}/echo`,
    ...[unnamed, untrusted, misnamed].map(({ host }) => by(`https://${host}/echo`)),
  ];
  const hosts = [allowed, ...[first, second, untrusted, misnamed].map(({ host }) => host)];
  const { stdout, stderr } = await render(`<canvas></canvas><script type="module">
    document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9);
    console.log((await import('https://${first.host}/v1/main.js')).default);
    for (const url of ${JSON.stringify(urls)}) {
      const sent = fetch(url, { method: 'POST', body: 'sent', headers: { authorization: 'key' } });
      console.log(await sent.then((response) => response.text(), (error) => error.name));
    }
  </script>`, hosts.flatMap((host) => ['--allow-net', host]));

  assert.deepEqual(stdout.trim().split('\n'), [
    `https://${first.host}/v1/part.js`, '["POST","sent","key",null]',
    ...Array(3).fill('["POST","sent",null,null]'), ...Array(3).fill('TypeError'),
  ]);
  assert.match(stderr, new RegExp(`--allow-net ${unnamed.host},[^]*self.signed[^]*does not match`));
  assert.deepEqual([unnamed.connections, untrusted.requests, misnamed.requests], [0, 0, 0]);
});

test('the command names the flag that a page needs, and the server that keeps it waiting', async () => {
  const html = `<script src="http://${allowed}/never"></script>`;
  assert.match((await render(html)).stderr, new RegExp(`^page.html:1: error: .*--allow-net ${allowed},`));
  await withShortTimeout(0.5, async (seconds) => {
    const { status, stderr } = await render(html, ['--allow-net', allowed, '--timeout', String(seconds)]);
    assert.equal(status, 1);
    assert.match(stderr, /timed out .*\/never has not answered/);
  });
  assert.equal((await render(html, ['--allow-net', `http://${allowed}`])).status, 2);
});
