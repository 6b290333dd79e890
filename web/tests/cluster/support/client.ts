// A caller who repeats a request under its Idempotency-Key until there is an answer.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { eventually } from '../../support/eventually';
import { request } from '../../support/server';

/** How long a phone waits before it tries again. */
const PHONE_PATIENCE = 4000;
export const PATIENCE = 90_000;

export class Client {
  /** How many times any client has had to repeat a request. */
  static repeats = 0;

  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  /** The same caller at another address. */
  at({ url }: { url: string }): Client {
    return new Client(url, this.token);
  }

  once<T = { code?: string }>(method: string, path: string, body?: unknown, key = randomUUID()) {
    const [headers, signal] = [{ 'Idempotency-Key': key }, AbortSignal.timeout(PHONE_PATIENCE)];
    return request<T>(method, `${this.url}/api/v1${path}`, { body, token: this.token, headers, signal });
  }

  /** Returns the first answer that is not a failure to serve it. */
  async insist<T>(method: string, path: string, body?: unknown) {
    const key = randomUUID();
    let tries = 0;
    return eventually(async () => {
      Client.repeats += Math.min(tries++, 1);
      const answer = await this.once<T & { code?: string }>(method, path, body, key);
      assert.ok(answer.status <= 500, `${method} ${path} still answers ${JSON.stringify(answer)}`);
      return answer;
    }, PATIENCE);
  }

  async call<T = { id: string }>(method: string, path: string, body?: unknown): Promise<T> {
    const answer = await this.insist<T>(method, path, body);
    assert.ok(answer.status < 300, `${method} ${path} answered ${JSON.stringify(answer)}`);
    return answer.body;
  }

  get = <T>(path: string) => this.call<T>('GET', path);
  post = <T = { id: string }>(path: string, body: unknown = {}) => this.call<T>('POST', path, body);

  /** Every page of a list. */
  async list<T>(path: string): Promise<T[]> {
    const all: T[] = [];
    for (let cursor = ''; ;) {
      const page = await this.get<{ items: T[]; next?: string }>(
        `${path}${path.includes('?') ? '&' : '?'}limit=200${cursor}`,
      );
      all.push(...page.items);
      if (!page.next) return all;
      cursor = `&cursor=${encodeURIComponent(page.next)}`;
    }
  }
}
