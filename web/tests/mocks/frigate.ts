// Frigate behind its sign-in, with one camera.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { pictureOf, type Face } from '../support/faces';
import { json, startMock, type MockRequest, type Reply } from './http';

export const STREAM = 'front_door';
const LOGIN = { user: 'wuren', password: 'mock-frigate-password' };
const FILE_SECONDS = 10;

export async function startFrigate(t: TestContext) {
  const state = {
    token: randomUUID(),
    /** What there is footage of, in milliseconds. */
    recorded: [] as [start: number, end: number][],
    sees: 'wall' as Face,
  };

  function filesBetween(after: number, before: number) {
    assert.ok(after > 1e9 && before < 1e10 && after < before, 'Times are in seconds since 1970.');
    return state.recorded.flatMap(([start, end]) => {
      const [first, last] = [Math.max(start / 1000, after - FILE_SECONDS / 2), Math.min(end / 1000, before)];
      return Array.from({ length: Math.max(0, Math.ceil((last - first) / FILE_SECONDS)) }, (_, index) => {
        const start_time = first + index * FILE_SECONDS;
        return { id: `${start_time}`, start_time, end_time: Math.min(start_time + FILE_SECONDS - 0.03, end / 1000) };
      });
    });
  }

  function handle({ method, path, query, headers, body }: MockRequest): Reply {
    if (path === '/api/login') {
      assert.deepEqual([method, headers['content-type']], ['POST', 'application/json']);
      const { user, password } = JSON.parse(body) as typeof LOGIN;
      if (user !== LOGIN.user || password !== LOGIN.password) return json({ message: 'Login failed' }, 401);
      return { headers: { 'Set-Cookie': `frigate_token=${state.token}; HttpOnly; Path=/` } };
    }
    assert.equal(method, 'GET');
    if (headers.authorization !== `Bearer ${state.token}`) return { status: 401 };
    if (path === '/api/version') return { body: '0.16.1-mock' };
    if (path === `/api/${STREAM}/latest.jpg`) return { body: pictureOf(state.sees) };
    if (path === `/api/${STREAM}/recordings`)
      return json(filesBetween(Number(query.get('after')), Number(query.get('before'))));
    const [, start, end] = new RegExp(`^/api/${STREAM}/start/([\\d.]+)/end/([\\d.]+)/clip\\.mp4$`).exec(path) ?? [];
    assert.ok(start && end, `There is no ${path}.`);
    if (filesBetween(Number(start), Number(end)).length === 0) return json({ message: 'No recordings found' }, 400);
    return { headers: { 'Content-Type': 'video/mp4' }, body: `clip of ${Number(end) - Number(start)} seconds` };
  }

  const mock = await startMock(t, handle);
  return {
    ...mock,
    state,
    setup: { service: 'frigate', url: mock.url, username: LOGIN.user, password: LOGIN.password },
  };
}
