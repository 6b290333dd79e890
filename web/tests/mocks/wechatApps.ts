// WeChat's API for one official account and one mini-program. Like WeChat, it reports errors under HTTP 200.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { startMock, type MockRequest } from './http';

export type WechatApp = 'official' | 'mini_program';

/** The service accounts that the mock accepts. */
export const WECHAT_SETUP = {
  official: { service: 'wechat_official', app_id: 'wx0ff1c1a100000001', secret: 'official-secret', templates: [] },
  mini_program: { service: 'wechat_mini_program', app_id: 'wx3141592653589793', secret: 'mini-secret', templates: [] },
};

/** A `user` is any name that a test makes up for someone with WeChat. Each app knows them by another id. */
export const openidOf = (app: WechatApp, user: string): string => `o-${app}-${user}`;

export interface WechatMessage {
  app: WechatApp;
  user: string;
  template: string;
  values: Record<string, string>;
  /** The address or the mini-program's page that a tap opens. */
  link?: string;
}

export type WechatApps = Awaited<ReturnType<typeof startWechatApps>>;

/** What a template's value can hold, by its key without the number. */
const VALUES: Record<string, RegExp> = {
  thing: /^.{1,20}$/u,
  character_string: /^[!-~]{1,32}$/,
  number: /^[\d.]{1,32}$/,
  amount: /^[¥￥]?\d{1,10}(\.\d{1,2})?元?$/,
  time: /^(\d{4}[-年]\d\d?[-月]\d\d?日? )?\d\d:\d\d(:\d\d)?$/,
};

const failure = (errcode: number, errmsg: string) => ({ errcode, errmsg });

function authenticate({ appid, secret }: Record<string, string>): WechatApp | object {
  const app = (['official', 'mini_program'] as const).find((name) => WECHAT_SETUP[name].app_id === appid);
  if (!app) return failure(40013, 'invalid appid');
  return secret === WECHAT_SETUP[app].secret ? app : failure(40125, 'invalid appsecret');
}

export async function startWechatApps(t: TestContext) {
  const codes = new Map<string, { app: WechatApp; user: string; unionid: boolean; used?: true }>();
  const phoneCodes = new Map<string, { countryCode: string; purePhoneNumber: string }>();
  const tokens = new Map<string, { app: WechatApp; expired?: true }>();
  const consents: string[] = [];
  const sent: WechatMessage[] = [];
  /** The users whom the official account can write to. */
  const followers = new Set<string>();
  /** The keys of each template, by its id. */
  const templates = new Map<string, string[]>();

  function identify(app: WechatApp, query: URLSearchParams, code: string | null): object {
    assert.equal(query.get('grant_type'), 'authorization_code');
    const caller = authenticate(Object.fromEntries(query));
    if (typeof caller !== 'string') return caller;
    const grant = codes.get(code ?? '');
    if (caller !== app || grant?.app !== app) return failure(40029, 'invalid code');
    if (grant.used) return failure(40163, 'code been used');
    grant.used = true;
    const session = app === 'official' ? { access_token: 'of-the-user', expires_in: 7200 } : { session_key: 'a2V5' };
    return { ...session, openid: openidOf(app, grant.user), unionid: grant.unionid ? `u-${grant.user}` : undefined };
  }

  function grantToken(body: Record<string, string>): object {
    assert.equal(body.grant_type, 'client_credential');
    assert.ok(!body.force_refresh, 'A forced refresh takes the token from the app’s other users.');
    const app = authenticate(body);
    if (typeof app !== 'string') return app;
    const token = [...tokens].find(([, held]) => held.app === app && !held.expired)?.[0] ?? randomUUID();
    tokens.set(token, { app });
    return { access_token: token, expires_in: 7200 };
  }

  function tokenFailure(app: WechatApp, query: URLSearchParams): object | undefined {
    const held = tokens.get(query.get('access_token') ?? '');
    if (!held) return failure(40001, 'invalid credential');
    if (held.expired) return failure(42001, 'access_token expired');
    return held.app === app ? undefined : failure(48001, 'api unauthorized');
  }

  function revealPhone({ code = '' }: Record<string, string>): object {
    const phone_info = phoneCodes.get(code);
    return phoneCodes.delete(code) ? { ...failure(0, 'ok'), phone_info } : failure(40029, 'invalid code');
  }

  function send(app: WechatApp, body: string): object {
    type Body = { touser: string; template_id: string; url?: string; page?: string; data: object };
    const { touser, template_id: template, url, page, data } = JSON.parse(body) as Body;
    if (!touser.startsWith(openidOf(app, ''))) return failure(40003, 'invalid openid');
    const user = touser.slice(openidOf(app, '').length);
    const keys = templates.get(template);
    if (!keys) return failure(40037, 'invalid template_id');
    const values = Object.fromEntries(Object.entries(data).map(([key, { value }]) => [key, value as string]));
    const bad = keys.find((key) => !VALUES[key.replace(/\d+$/, '')]?.test(values[key] ?? ''));
    if (bad) return failure(47003, `argument invalid! data.${bad}.value invalid`);
    if (app === 'official' && !followers.has(user)) return failure(43004, 'require subscribe');
    if (app === 'mini_program') {
      const consent = consents.indexOf(`${user} ${template}`);
      if (consent < 0) return failure(43101, 'user refuse to accept the msg');
      consents.splice(consent, 1);
    }
    sent.push({ app, user, template, values, link: app === 'official' ? url : page });
    return { ...failure(0, 'ok'), msgid: sent.length };
  }

  function answer({ method, path, query, body }: MockRequest): object {
    switch (`${method} ${path}`) {
      case 'GET /sns/oauth2/access_token':
        return identify('official', query, query.get('code'));
      case 'GET /sns/jscode2session':
        return identify('mini_program', query, query.get('js_code'));
      case 'POST /cgi-bin/stable_token':
        return grantToken(JSON.parse(body));
      case 'POST /wxa/business/getuserphonenumber':
        return tokenFailure('mini_program', query) ?? revealPhone(JSON.parse(body));
      case 'POST /cgi-bin/message/template/send':
        return tokenFailure('official', query) ?? send('official', body);
      case 'POST /cgi-bin/message/subscribe/send':
        return tokenFailure('mini_program', query) ?? send('mini_program', body);
      default:
        assert.fail('WeChat has no such route.');
    }
  }

  const headers = { 'Content-Type': 'text/plain' };
  return {
    ...(await startMock(t, (request) => ({ headers, body: JSON.stringify(answer(request)) }))),
    sent,
    followers,
    templates,
    /** What the OAuth redirect or `wx.login` gives. With `unionid`, the apps share an Open Platform account. */
    code(app: WechatApp, user: string, { unionid = false } = {}): string {
      const code = randomUUID();
      codes.set(code, { app, user, unionid });
      return code;
    },
    /** What the mini-program's `getPhoneNumber` button gives. */
    phoneCode(purePhoneNumber: string, countryCode = '86'): string {
      const code = randomUUID();
      phoneCodes.set(code, { countryCode, purePhoneNumber });
      return code;
    },
    /** Allows the mini-program one message. */
    consent: (user: string, template: string) => void consents.push(`${user} ${template}`),
    expireTokens: () => tokens.forEach((held) => (held.expired = true)),
  };
}
