// What every mock of an outside service stands on: a loopback server with a request log and faults on demand.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { TestContext } from 'node:test';

export interface MockRequest {
  method: string;
  /** The path and query as they were on the wire. */
  target: string;
  path: string;
  query: URLSearchParams;
  /** By lowercase name. */
  headers: Record<string, string | undefined>;
  body: string;
  bytes: Buffer;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

/** `drop` acts and then cuts the connection. `hang` neither acts nor answers. `error` answers 500 without acting. */
export type Fault = 'drop' | 'hang' | 'error';

/** A part of the path, or any test of the request. */
export type Matcher = string | ((request: MockRequest) => boolean);

export interface Mock {
  url: string;
  /** Every request so far, oldest first, whether or not it met a fault. */
  requests: MockRequest[];
  seen(matcher: Matcher): MockRequest[];
  /** Spoils the next `times` requests that match. */
  fail(fault: Fault, matcher?: Matcher, times?: number): void;
  /** Forgets the faults still to come, and cuts the connections that hang. */
  recover(): void;
  /** How many requests hang now. */
  hanging(): number;
}

export function json(value: unknown, status = 200): Reply {
  return { status, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(value) };
}

const matches = (matcher: Matcher, request: MockRequest) =>
  typeof matcher === 'string' ? request.path.includes(matcher) : matcher(request);

/** Serves until the test ends. A handler that throws has seen its protocol broken: that answers 400 and fails the test. */
export async function startMock(
  t: TestContext,
  handle: (request: MockRequest) => Reply | Promise<Reply>,
): Promise<Mock> {
  const requests: MockRequest[] = [];
  const violations: string[] = [];
  const hung = new Set<ServerResponse>();
  let faults: { fault: Fault; matcher: Matcher; times: number }[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const request = await read(incoming);
    requests.push(request);
    const planned = faults.find(({ matcher, times }) => times > 0 && matches(matcher, request));
    if (planned) planned.times -= 1;
    if (planned?.fault === 'hang') return void hung.add(response.on('close', () => hung.delete(response)));
    let reply: Reply;
    try {
      reply = planned?.fault === 'error' ? { status: 500, body: 'Internal Server Error' } : await handle(request);
    } catch (error) {
      violations.push(`${request.method} ${request.path}: ${String(error)}`);
      reply = { status: 400, body: String(error) };
    }
    if (planned?.fault === 'drop') response.destroy();
    else response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  }

  const server = createServer((incoming, response) => void serve(incoming, response).catch(() => response.destroy()));
  // Closing an idle connection just as the client reuses it would be a fault that no test asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    server.close().closeAllConnections();
    // A hook that throws skips the later ones, which would leave the server under test running.
    t.after(() => assert.deepEqual(violations, [], 'A mock saw its protocol broken.'));
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    seen: (matcher) => requests.filter((request) => matches(matcher, request)),
    fail: (fault, matcher = '', times = 1) => void faults.push({ fault, matcher, times }),
    recover() {
      faults = [];
      for (const response of hung) response.destroy();
    },
    hanging: () => hung.size,
  };
}

async function read(incoming: IncomingMessage): Promise<MockRequest> {
  const { method = '', url: target = '' } = incoming;
  const { pathname: path, searchParams: query } = new URL(target, 'http://127.0.0.1');
  const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
  const bytes = await buffer(incoming);
  return { method, target, path, query, headers, body: bytes.toString(), bytes };
}
