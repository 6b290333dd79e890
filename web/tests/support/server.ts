// Starts the real binary on free loopback ports, with its own data, for the length of one test.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { TestContext } from 'node:test';
import { promisify } from 'node:util';
import { eventually } from './eventually';
import { freeAddresses } from './ports';
import { freshStorage, type Storage } from './storage';

export const binary = resolve(process.env.WUREN_BIN ?? join(import.meta.dirname, '../../../target/debug/wuren'));

/** A Tuesday morning that is no holiday. */
export const START_TIME = '2026-11-03T09:00:00+08:00';

/** The flags of a sandbox whose clock stands still. */
export const SANDBOX = ['--sandbox', '--clock', START_TIME];

export interface CallOptions {
  /** Sent as JSON, or as it is if it is bytes. */
  body?: unknown;
  token?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Server {
  url: string;
  mqttUrl: string;
  /** Everything that the server has printed so far. */
  output(): string;
  /** Runs another command, such as `token` or `check`, on the same data, and returns what it printed. */
  run(command: string): Promise<string>;
  /** Calls the API under /api/v1, and fails unless it succeeds. */
  call<T>(method: string, path: string, options?: CallOptions): Promise<T>;
  /** Calls the API under /api/v1, and returns whatever it answers. */
  request<T>(method: string, path: string, options?: CallOptions): Promise<{ status: number; body: T }>;
  /** Everything that the database holds, to look for what must not be there. */
  stored(): Promise<Buffer>;
  /** Moves the sandbox clock, and runs the jobs that fall due. */
  moveClock(to: string): Promise<void>;
  /** Kills the server, and starts it on the same data and ports with its sandbox clock at `clock`. */
  restart(clock: string): Promise<void>;
}

/** A developer's own WUREN_DATABASE must never be the one that a test writes to. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('WUREN_')));
}

/** An empty sandbox whose clock stands still. `flags` replaces the sandbox flags; `[]` gives a real server. */
export function startServer(t: TestContext, flags = SANDBOX): Promise<Server> {
  return start(t, ['serve', '--rate-limit', '0', ...flags]);
}

/** The flags that send the calls for these services, by their `--service-url` names, to mocks. */
export function serviceUrls(mocks: Record<string, { url: string }>): string[] {
  return Object.entries(mocks).flatMap(([name, { url }]) => ['--service-url', `${name}=${url}`]);
}

let playedDemo: Promise<string> | undefined;

/** Playing the demo's month of history is slow, so it is played once, and each test gets a copy. */
export async function startDemo(t: TestContext): Promise<Server> {
  playedDemo ??= playDemo();
  return start(t, ['demo'], await freshStorage(await playedDemo));
}

async function playDemo(): Promise<string> {
  const data = mkdtempSync(join(tmpdir(), 'wuren-demo-'));
  process.once('exit', () => rmSync(data, { recursive: true }));
  const addresses = ['--listen', '127.0.0.1:0', '--mqtt-listen', '127.0.0.1:0'];
  const running = promisify(execFile)(binary, ['demo', '--data', data, ...addresses], {
    env: cleanEnvironment(),
    timeout: 600_000,
  });
  // It prints nothing there until it is ready.
  running.child.stdout?.once('data', () => running.child.kill('SIGTERM'));
  assert.match((await running).stdout, /The demo is running/);
  return data;
}

async function start(t: TestContext, command: string[], given?: Storage): Promise<Server> {
  assert.ok(existsSync(binary), `There is no server at ${binary}. Run \`cargo build\`, or set WUREN_BIN.`);
  const storage = given ?? (await freshStorage());
  const [http = '', mqtt = ''] = await freeAddresses(2);
  const env = cleanEnvironment();
  const url = `http://${http}`;
  let output = '';
  let kill: () => Promise<unknown>;
  t.after(async () => {
    await kill();
    await storage.remove();
  });

  async function launch(words: string[]): Promise<void> {
    const child = spawn(binary, [...words, ...storage.flags, '--listen', http, '--mqtt-listen', mqtt], { env });
    const closed = once(child, 'close');
    kill = () => {
      child.kill('SIGKILL');
      return closed;
    };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk));
    await Promise.race([
      eventually(async () => child.exitCode !== null || assert.ok((await fetch(`${url}/readyz`)).ok), 120_000),
      closed,
    ]);
    assert.equal(child.exitCode, null, `The server stopped:\n${output}`);
  }
  await launch(command);

  const server: Server = {
    url,
    mqttUrl: `mqtt://${mqtt}`,
    output: () => output,
    run: async (name) => (await promisify(execFile)(binary, [name, ...storage.flags], { env })).stdout.trim(),
    request: (method, path, options) => request(method, `${url}/api/v1${path}`, options),
    async call<T>(method: string, path: string, options?: CallOptions) {
      const { status, body } = await server.request<T>(method, path, options);
      assert.ok(status < 300, `${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
      return body;
    },
    stored: storage.contents,
    moveClock: (to) => server.call('POST', '/sandbox/clock', { body: { to } }),
    async restart(clock) {
      await kill();
      await launch(command.map((word, index) => (command[index - 1] === '--clock' ? clock : word)));
    },
  };
  return server;
}

export async function request<T>(method: string, url: string, { body, token, signal, ...options }: CallOptions = {}) {
  const headers = new Headers(options.headers);
  const isFile = body instanceof Uint8Array;
  if (body !== undefined && !isFile) headers.set('Content-Type', 'application/json');
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const response = await fetch(url, {
    method,
    headers,
    signal,
    body: isFile ? new Uint8Array(body) : JSON.stringify(body),
  });
  const text = await response.text();
  const isJson = response.headers.get('Content-Type')?.includes('json');
  return { status: response.status, body: (text && isJson ? JSON.parse(text) : text || undefined) as T };
}
