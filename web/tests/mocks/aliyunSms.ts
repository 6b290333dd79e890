// Aliyun's SMS API. Every signature is recomputed by Aliyun's own SDK.
import assert from 'node:assert/strict';
import { createHash, randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { OpenApiUtil } from '@alicloud/openapi-core';
import { json, startMock, type MockRequest, type Reply } from './http';

/** A service account that the mock accepts. */
export const SMS_SETUP = {
  service: 'aliyun_sms',
  access_key_id: 'LTAImockAccessKey',
  access_key_secret: 'mock-access-key-secret',
  sign_name: '半山茶舍',
  code_template: 'SMS_CODE',
  templates: [],
};

/** The account has these besides, but Aliyun has not approved them. */
export const UNAPPROVED = { sign: '待审签名', template: 'SMS_UNAPPROVED' };

const LONGEST_VALUE = 35;

export interface Sms {
  /** A mainland number stands without its country code. */
  phone: string;
  template: string;
  values: Record<string, string>;
}

const answer = (fields: object, status = 200) => json({ RequestId: randomUUID(), ...fields }, status);
const refuse = (Code: string, Message: string, status = 200) => answer({ Code, Message }, status);
const accept = (fields: object) => answer({ Code: 'OK', Message: 'OK', ...fields });

function isSigned({ method, path, query, headers, body }: MockRequest): boolean {
  const request = { method, pathname: path, query: Object.fromEntries(query), headers };
  const payload = createHash('sha256').update(body).digest('hex');
  assert.equal(headers['x-acs-content-sha256'], payload);
  const expected = OpenApiUtil.getAuthorization(
    request as unknown as Parameters<typeof OpenApiUtil.getAuthorization>[0],
    'ACS3-HMAC-SHA256',
    payload,
    SMS_SETUP.access_key_id,
    SMS_SETUP.access_key_secret,
  );
  return headers.authorization === expected;
}

export async function startAliyunSms(t: TestContext) {
  const sent: Sms[] = [];
  const nonces = new Set<string>();
  /** The approved templates, with their variables. */
  const templates = new Map([
    ['SMS_CODE', ['code']],
    ['SMS_FOREIGN_CODE', ['code']],
    ['SMS_STAFF', ['shop', 'title']],
  ]);
  /** Numbers that have had all the messages that Aliyun allows them. */
  const throttled = new Set<string>();

  function send(query: URLSearchParams): Reply {
    const number = query.get('PhoneNumbers') ?? '';
    const phone = /^(?:\+?86)?(1\d{10})$/.exec(number)?.[1] ?? number;
    const template = query.get('TemplateCode') ?? '';
    const variables = templates.get(template);
    const values = JSON.parse(query.get('TemplateParam') ?? '{}') as Sms['values'];
    if (query.get('SignName') !== SMS_SETUP.sign_name) return refuse('isv.SMS_SIGNATURE_ILLEGAL', '找不到对应签名');
    if (!variables) return refuse('isv.SMS_TEMPLATE_ILLEGAL', '找不到对应模板');
    if (!/^\d{8,15}$/.test(phone)) return refuse('isv.MOBILE_NUMBER_ILLEGAL', '手机号码格式错误');
    if (variables.some((name) => typeof values[name] !== 'string' || !values[name]))
      return refuse('isv.TEMPLATE_MISSING_PARAMETERS', '模板变量缺少对应参数值');
    if (Object.values(values).some((value) => [...value].length > LONGEST_VALUE))
      return refuse('isv.PARAM_LENGTH_LIMIT', '参数超过长度限制');
    if (throttled.has(phone)) return refuse('isv.BUSINESS_LIMIT_CONTROL', '触发号码天级流控');
    sent.push({ phone, template, values });
    return accept({ BizId: `${sent.length}^0` });
  }

  function handle(request: MockRequest): Reply {
    const { method, path, query, headers } = request;
    assert.deepEqual([method, path, headers['x-acs-version']], ['POST', '/', '2017-05-25']);
    const { 'x-acs-date': date = '', 'x-acs-signature-nonce': nonce = '' } = headers;
    assert.match(date, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
    assert.ok(Math.abs(Date.parse(date) - Date.now()) < 900_000, `${date} is not now`);
    assert.ok(nonce && !nonces.has(nonce), 'Each request needs a nonce of its own.');
    nonces.add(nonce);
    if (!headers.authorization?.includes(`Credential=${SMS_SETUP.access_key_id},`))
      return refuse('InvalidAccessKeyId.NotFound', 'Specified access key is not found.', 404);
    if (!isSigned(request)) return refuse('SignatureDoesNotMatch', 'Specified signature does not match.', 400);

    switch (headers['x-acs-action']) {
      case 'SendSms':
        return send(query);
      case 'GetSmsSign': {
        const SignName = query.get('SignName');
        if (SignName === SMS_SETUP.sign_name) return accept({ SignName, SignStatus: 1 });
        if (SignName === UNAPPROVED.sign) return accept({ SignName, SignStatus: 0 });
        return refuse('isv.SMS_SIGNATURE_ILLEGAL', '找不到对应签名');
      }
      case 'GetSmsTemplate': {
        const TemplateCode = query.get('TemplateCode') ?? '';
        if (templates.has(TemplateCode)) return accept({ TemplateCode, TemplateStatus: '1' });
        if (TemplateCode === UNAPPROVED.template) return accept({ TemplateCode, TemplateStatus: '0' });
        return refuse('isv.SMS_TEMPLATE_ILLEGAL', '找不到对应模板');
      }
      default:
        assert.fail(`There is no action ${headers['x-acs-action']}.`);
    }
  }

  /** The latest sign-in code that this phone received. */
  function codeFor(phone: string): string {
    const code = sent.filter((sms) => sms.phone === phone && sms.template.endsWith('_CODE')).at(-1)?.values.code;
    assert.ok(code, `${phone} has received no code.`);
    return code;
  }

  return { ...(await startMock(t, handle)), sent, templates, throttled, codeFor };
}
