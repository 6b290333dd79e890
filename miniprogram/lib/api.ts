import { SERVER } from '../config';
import { words } from './words';
import { callWx, inChinese } from './wx';

/** Longer than the server's two tries at a provider. */
const TIME_LIMIT_MS = 25_000;

/** `message` is fit to show. `status` and `code` are the server's, if it refused. */
export class Refusal extends Error {
  status?: number;
  code?: string;
}

export const messageOf = (error: unknown): string => (error instanceof Refusal ? error.message : words().unexpected);

export async function callApi<T>(
  method: 'GET' | 'POST',
  path: string,
  { body, token }: { body?: object; token?: string } = {},
): Promise<T> {
  const header: Record<string, string> = { 'Accept-Language': inChinese() ? 'zh-CN' : 'en-GB' };
  if (token) header.Authorization = `Bearer ${token}`;
  const request = { url: `${SERVER}/api/v1${path}`, method, header, data: body, timeout: TIME_LIMIT_MS };
  const { statusCode, data } = await callWx('request', request).catch(() => {
    throw new Refusal(words().unreachable);
  });
  if (statusCode >= 200 && statusCode < 300) return data as T;
  // A proxy in between answers with a page of its own.
  const { code, detail } = (data ?? {}) as { code?: string; detail?: string };
  throw Object.assign(new Refusal(detail ?? words().unexpected), { status: statusCode, code });
}
