import createClient from 'openapi-fetch';
import { defineMessages, locale } from './i18n';
import type { components, paths } from './schema';
import { stored } from './storage';

export type Schemas = components['schemas'];

export const API_ROOT = '/api/v1';
const RESEND_DELAY_MS = 500;
/** What a proxy answers for a node that died or froze. */
const LOST_BEHIND_PROXY = [502, 504];

function userOf(path: string): string {
  if (/^\/work\/collector\b/.test(path)) return 'collector';
  return /^\/(admin|work)\b/.test(path) ? 'staff' : 'member';
}

/** Null when signed out. The apps share an origin, so staff, collectors and guests each keep their own. */
export const token = stored(`wuren.${userOf(location.pathname)}-token`);

const t = defineMessages(
  { unreachable: '网络连接不上，请检查网络后重试。', unexpected: '出了点问题，请稍后重试。' },
  {
    unreachable: 'Could not connect. Check your connection and try again.',
    unexpected: 'Something went wrong. Please try again in a moment.',
  },
);

/** A request that failed. `message` is fit to show; `problem` is absent if the server gave no reason. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly problem?: Schemas['Problem'],
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function problemOf(error: unknown): Schemas['Problem'] | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

/** What to tell the user about anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof ApiError ? error.message : t.unexpected;
}

/** Random hex. `crypto.randomUUID` is missing on plain HTTP, which a shop's own network often is. */
export function randomHex(bytes: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, '0')).join('');
}

async function send(request: Request): Promise<Response> {
  const bearer = token.value;
  request.headers.set('Accept-Language', locale.value);
  if (bearer) request.headers.set('Authorization', `Bearer ${bearer}`);
  if (bearer && request.method === 'POST' && !request.headers.has('Idempotency-Key'))
    request.headers.set('Idempotency-Key', randomHex(16));

  const repeatable = request.method === 'GET' || request.headers.has('Idempotency-Key');
  const first = fetch(request.clone());
  const isLost = await first.then(
    ({ status }) => LOST_BEHIND_PROXY.includes(status),
    () => true,
  );
  // Only the answer may have been lost. Under the same key, the server does the work once.
  const resends = isLost && repeatable;
  if (resends) await new Promise((resolve) => setTimeout(resolve, RESEND_DELAY_MS));
  const response = await (resends ? fetch(request) : first);
  if (response.status === 401 && token.value === bearer && !(await isWrongPassword(response))) token.value = null;
  return response;
}

async function isWrongPassword(response: Response): Promise<boolean> {
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => null);
  return isProblem(body) && body.code === 'wrong_password';
}

function isProblem(body: unknown): body is Schemas['Problem'] {
  return typeof body === 'object' && body !== null && 'code' in body && 'detail' in body;
}

export const api = createClient<paths>({ baseUrl: API_ROOT, fetch: send });

export type Call<T> = Promise<{ data?: T; error?: unknown; response: Response }>;

/** The body of a successful call, as in `await unwrap(api.GET('/shops'))`. Anything else throws an `ApiError`. */
export async function unwrap<T>(call: Call<T>): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(t.unreachable);
  });
  if (response.ok) return data as T;
  const retryAfterSeconds = Number(response.headers.get('Retry-After')) || undefined;
  throw isProblem(error) ? new ApiError(error.detail, error, retryAfterSeconds) : new ApiError(t.unexpected);
}

export type PageReader<T> = (query: { cursor?: string; limit: number }) => Call<{ items: T[]; next?: string | null }>;

/** Every item of a list, as in `allPages((query) => api.GET('/shops', { params: { query } }))`. */
export async function allPages<T>(page: PageReader<T>): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const answer = await unwrap(page({ cursor, limit: 200 }));
    items.push(...answer.items);
    cursor = answer.next ?? undefined;
  } while (cursor);
  return items;
}

/** The part of a call that names its record, as in `api.GET('/orders/{id}', at(id))`. */
export const at = (id: string) => ({ params: { path: { id } } });

/** Options for a call whose body is a file's bytes. The generated types know such a body only as a placeholder. */
export function fileBody(file: Blob) {
  return { body: '', bodySerializer: () => file, headers: { 'Content-Type': 'application/octet-stream' } };
}

/** Stores a photo, which the server checks and scales down. */
export function upload(file: Blob) {
  return unwrap(api.POST('/admin/uploads', fileBody(file)));
}

export function uploadUrl(id: string, size?: 'small'): string {
  return `${API_ROOT}/uploads/${id}${size ? `?size=${size}` : ''}`;
}
