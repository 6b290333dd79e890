// A server with built-in HTTPS, and clients that trust only the certificates that they are given.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { request, type RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import type { TLSSocket } from 'node:tls';
import { startChild } from '../support/child';
import { eventually } from '../support/eventually';
import { binary } from '../support/server';

export const ANY_PORTS = ['--listen', '127.0.0.1:0', '--mqtt-listen', '127.0.0.1:0'];

export const portOf = (address = '') => Number(address.split(':').at(-1));

export async function serve(t: TestContext, flags: string[], environment?: NodeJS.ProcessEnv) {
  const server = startChild(t, binary, ['serve', ...ANY_PORTS, ...flags], environment);
  await eventually(() => assert.match(server.output(), /Listening on https:/));
  return { ...server, port: portOf(/Listening on https:\S+/.exec(server.output())?.[0]) };
}

/** Runs a command to its end. */
export async function wuren(t: TestContext, words: string[], environment?: NodeJS.ProcessEnv) {
  const command = startChild(t, binary, words, environment);
  return { code: await command.ended, printed: command.output() };
}

/** Each call has a connection and a full handshake of its own. The caller ends the request. */
export function begin(options: RequestOptions) {
  const sending = request({ host: '127.0.0.1', agent: false, ...options });
  async function receive() {
    const [answer] = (await once(sending, 'response')) as [IncomingMessage];
    const certificate = (answer.socket as TLSSocket).getPeerCertificate().fingerprint256;
    return { status: answer.statusCode, certificate, body: await text(answer) };
  }
  return { sending, answer: receive() };
}

export function send(options: RequestOptions, body?: object) {
  const { sending, answer } = begin(options);
  sending.end(JSON.stringify(body));
  return answer;
}
