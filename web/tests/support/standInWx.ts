// Stands in for WeChat under the mini-program: its `wx`, its `Page`, and the server behind `wx.request`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { SERVER } from '../../../miniprogram/config';
import type { Callbacks, Calls, Wx } from '../../../miniprogram/lib/wx';

export const FOLDER = join(import.meta.dirname, '../../../miniprogram');
export const PAGES = ['index', 'sign-in', 'pay', 'scan', 'transfer'] as const;

type Name = keyof Calls;
type Request = Calls['request'][0];
type Definition = { data: Record<string, unknown> } & Record<string, unknown>;

const NAMES: Name[] = [
  'login',
  'request',
  'scanCode',
  'requestSubscribeMessage',
  'requestPayment',
  'openBusinessView',
  'requestMerchantTransfer',
  'reLaunch',
  'redirectTo',
  'navigateBack',
];
const MEMBERS_ONLY = /^\w+ \/(orders|transfers)/;

const definitions = new Map<string, Definition>();
let tokensIssued = 0;

const routeOf = ({ method, url }: Request) => `${method} ${url.replace(`${SERVER}/api/v1`, '')}`;

export class WeChat {
  readonly wx: Wx = { getAppBaseInfo: () => ({ language: this.language }) };
  readonly calls: { name: Name; input: object }[] = [];
  /** What a call gives, or the reason that it fails with. */
  readonly outcomes: Partial<Record<Name, object>> = {};
  /** An answer with a `status` is a refusal. */
  readonly routes: Partial<Record<string, () => object>> = {
    'POST /auth/wechat': () => ({ credential: null, ticket: 'a+ticket' }),
  };
  language = 'zh_CN';
  /** The only one that the server accepts. */
  token?: string;

  constructor() {
    for (const name of NAMES) Object.assign(this.wx, { [name]: this.call.bind(this, name) });
  }

  issueToken(): string {
    return (this.token = `token${++tokensIssued}`);
  }

  inputsOf(name: Name): object[] {
    return this.calls.filter((call) => call.name === name).map(({ input }) => input);
  }

  bodiesOf(route: string): unknown[] {
    return (this.inputsOf('request') as Request[]).filter((sent) => routeOf(sent) === route).map(({ data }) => data);
  }

  /** Every call so far, with requests named by their route. */
  steps(): string[] {
    return this.calls.map(({ name, input }) => (name === 'request' ? routeOf(input as Request) : name));
  }

  private call(name: Name, { success, fail, ...input }: Callbacks<object>): void {
    this.calls.push({ name, input: JSON.parse(JSON.stringify(input)) as object });
    const outcome = this.outcomes[name] ?? this.usualOutcome(name, input);
    setImmediate(() =>
      outcome instanceof Error ? fail({ errMsg: `${name}:fail ${outcome.message}` }) : success(outcome),
    );
  }

  private usualOutcome(name: Name, input: object): object {
    if (name === 'login') return { code: `login ${this.inputsOf('login').length}` };
    if (name !== 'request') return {};
    const route = routeOf(input as Request);
    const admitted = !MEMBERS_ONLY.test(route) || (input as Request).header.Authorization === `Bearer ${this.token}`;
    const data = admitted ? (this.routes[route]?.() ?? { status: 404 }) : { status: 401 };
    return { statusCode: 'status' in data ? data.status : 200, data };
  }
}

/** A WeChat in which nothing has happened yet. */
export async function startWeChat(): Promise<WeChat> {
  const wechat = new WeChat();
  Object.assign(globalThis, { wx: wechat.wx });
  for (const name of PAGES.filter((page) => !definitions.has(page))) {
    Object.assign(globalThis, { Page: (definition: Definition) => definitions.set(name, definition) });
    await import(`../../../miniprogram/pages/${name}/${name}.ts`);
  }
  return wechat;
}

/** Loads a page, and waits for all that it does by itself. */
export async function openPage(name: (typeof PAGES)[number], query: Record<string, string>) {
  const definition = definitions.get(name);
  assert.ok(definition);
  const data = structuredClone(definition.data);
  const page: Definition = { ...definition, data, setData: (changes: object) => Object.assign(data, changes) };
  const run = async (method: string, event?: object) => (page[method] as (event?: object) => unknown)(event);
  await run('onLoad', query);
  return { data, run, has: (method: string) => typeof page[method] === 'function' };
}
