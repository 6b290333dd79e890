// Starts the real binary on free loopback ports, with its own data, for the length of one test.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { TestContext } from 'node:test';
import { promisify } from 'node:util';
import { eventually } from './eventually';

const binary = resolve(process.env.WUREN_BIN ?? join(import.meta.dirname, '../../../target/debug/wuren'));

/** A Tuesday morning that is no holiday. */
export const START_TIME = '2026-11-03T09:00:00+08:00';

export interface Server {
  url: string;
  mqttUrl: string;
  /** Everything that the server has printed so far. */
  output(): string;
  /** Runs another command, such as `token` or `check`, on the same data, and returns what it printed. */
  run(command: string): Promise<string>;
  /** Calls the API under /api/v1, and fails unless it succeeds. */
  call<T>(method: string, path: string, options?: { body?: unknown; token?: string }): Promise<T>;
  /** Moves the sandbox clock, and runs the jobs that fall due. */
  moveClock(to: string): Promise<void>;
}

/** An empty sandbox whose clock stands still. `flags` replaces the sandbox flags; `[]` gives a real server. */
export function startServer(t: TestContext, flags = ['--sandbox', '--clock', START_TIME]): Promise<Server> {
  return start(t, (data) => ['serve', '--data', data, '--rate-limit', '0', ...flags]);
}

export function startDemo(t: TestContext): Promise<Server> {
  return start(t, (data) => ['demo', '--data', data]);
}

async function freeAddresses(count: number): Promise<string[]> {
  const probes = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(probes.map((probe) => once(probe, 'listening')));
  const addresses = probes.map((probe) => `127.0.0.1:${(probe.address() as AddressInfo).port}`);
  await Promise.all(probes.map((probe) => once(probe.close(), 'close')));
  return addresses;
}

async function start(t: TestContext, command: (data: string) => string[]): Promise<Server> {
  assert.ok(existsSync(binary), `There is no server at ${binary}. Run \`cargo build\`, or set WUREN_BIN.`);
  const data = mkdtempSync(join(tmpdir(), 'wuren-web-'));
  const [http = '', mqtt = ''] = await freeAddresses(2);
  // A developer's own WUREN_DATABASE must never be the one that a test writes to.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WUREN_')));
  const child = spawn(binary, [...command(data), '--listen', http, '--mqtt-listen', mqtt], { env });
  const closed = once(child, 'close');
  t.after(async () => {
    child.kill('SIGKILL');
    await closed;
    rmSync(data, { recursive: true });
  });

  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk));
  const url = `http://${http}`;
  await Promise.race([
    eventually(async () => child.exitCode !== null || assert.ok((await fetch(`${url}/readyz`)).ok), 120_000),
    closed,
  ]);
  assert.equal(child.exitCode, null, `The server stopped:\n${output}`);

  const server: Server = {
    url,
    mqttUrl: `mqtt://${mqtt}`,
    output: () => output,
    run: async (name) => (await promisify(execFile)(binary, [name, '--data', data], { env })).stdout.trim(),
    call: (method, path, options) => call(method, `${url}/api/v1${path}`, options),
    moveClock: (to) => server.call('POST', '/sandbox/clock', { body: { to } }),
  };
  return server;
}

async function call<T>(method: string, url: string, { body, token }: { body?: unknown; token?: string } = {}) {
  const headers = new Headers();
  if (body !== undefined) headers.set('Content-Type', 'application/json');
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, `${method} ${url} answered ${response.status}: ${text}`);
  return (text ? JSON.parse(text) : undefined) as T;
}
