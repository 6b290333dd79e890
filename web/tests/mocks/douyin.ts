// Douyin's API for the group-buy vouchers of one shop, with the field names of ByteDance's SDK, and its short links.
import assert from 'node:assert/strict';
import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { json, startMock, type MockRequest, type Reply } from './http';

/** A service account that the mock accepts. */
export const DOUYIN_SETUP = {
  service: 'douyin',
  client_key: 'awmockclientkey',
  client_secret: 'mock-client-secret',
  poi_id: '7100000000000000001',
};

const CANCELLABLE_MS = 60 * 60_000;
const CERTIFICATES = '/goodlife/v1/fulfilment/certificate';

interface Certificate {
  code: string;
  skuId: string;
  id: string;
  encryptedCode: string;
  /** What its short link leads to. */
  objectId: string;
  verified?: { at: number; token: string; id: string };
}

const failure = (error_code: number, description: string) => ({ error_code, description });
const OK = failure(0, 'success');
/** Base64 with each of the characters that a query string must escape. */
const opaque = () => `Cg+/${randomBytes(16).toString('base64')}`;

function describe({ id, skuId, encryptedCode, verified }: Certificate): object {
  return {
    certificate_id: id,
    encrypted_code: encryptedCode,
    status: verified ? 2 : 1,
    sku: { sku_id: skuId, title: '茶室四小时' },
    amount: { original_amount: 12_800, pay_amount: 9990 },
    verify: verified && { verify_id: verified.id, certificate_id: id, verify_time: verified.at / 1000 },
  };
}

/** `now` is the sandbox's time, by which a voucher can be reversed. */
export async function startDouyin(t: TestContext, now: () => number) {
  const certificates: Certificate[] = [];
  const accessTokens = new Map<string, 'live' | 'expired'>();
  const verifyTokens = new Map<string, Certificate>();
  const byCode = (code: string) => certificates.find((each) => each.code === code);

  function grantToken({ client_key, client_secret, grant_type }: Record<string, string>): object {
    assert.equal(grant_type, 'client_credential');
    if (client_key !== DOUYIN_SETUP.client_key) return failure(10003, 'client_key 不存在');
    if (client_secret !== DOUYIN_SETUP.client_secret) return failure(10013, 'client_key 或者 client_secret 报错');
    const access_token = `clt.${randomUUID()}`;
    accessTokens.set(access_token, 'live');
    return { ...OK, access_token, expires_in: 7200 };
  }

  function prepare({ poi_id, code, encrypted_data }: Record<string, string>): object {
    assert.ok(!code !== !encrypted_data, 'It takes a code or encrypted data.');
    if (poi_id !== DOUYIN_SETUP.poi_id) return failure(2119005, '应用未获商家授权');
    const certificate = certificates.find((each) => each.code === code || each.objectId === encrypted_data);
    if (!certificate) return failure(3000001, '券码不存在');
    if (certificate.verified) return failure(3000002, '券码已核销');
    const verify_token = randomUUID();
    verifyTokens.set(verify_token, certificate);
    return { ...OK, verify_token, order_id: '1', certificates: [describe(certificate)] };
  }

  /** The call succeeds even when the voucher is refused, which only its own `result` tells. */
  function verify(body: { verify_token: string; poi_id: string; encrypted_codes: string[] }): object {
    const { verify_token: token, poi_id, encrypted_codes } = body;
    const certificate = verifyTokens.get(token);
    assert.ok(certificate, 'A verify_token comes from prepare.');
    assert.deepEqual([poi_id, encrypted_codes], [DOUYIN_SETUP.poi_id, [certificate.encryptedCode]]);
    const verified = (certificate.verified ??= { at: now(), token, id: String(randomInt(1e14)) });
    const outcome =
      verified.token === token
        ? { result: 0, msg: '履约成功', verify_id: verified.id, certificate_id: certificate.id }
        : { result: 1208, msg: '券码已核销' };
    return { ...OK, verify_results: [{ code: certificate.encryptedCode, ...outcome }] };
  }

  function cancel({ verify_id, certificate_id }: Record<string, string>): object {
    const certificate = certificates.find(({ id }) => id === certificate_id);
    assert.ok(certificate && verify_id);
    if (certificate.verified?.id !== verify_id) return failure(3000003, '核销记录不存在');
    if (now() - certificate.verified.at > CANCELLABLE_MS) return failure(3000004, '核销超过一小时，不能撤销');
    verifyTokens.delete(certificate.verified.token);
    delete certificate.verified;
    return OK;
  }

  function answer({ method, path, query, headers, body }: MockRequest): object {
    if (method === 'POST') assert.match(headers['content-type'] ?? '', /^application\/json/);
    if (`${method} ${path}` === 'POST /oauth/client_token/') return grantToken(JSON.parse(body));
    const token = accessTokens.get(headers['access-token'] ?? '');
    if (!token) return failure(2190002, 'access_token 无效');
    if (token === 'expired') return failure(2190008, 'access_token 过期');
    switch (`${method} ${path}`) {
      case `GET ${CERTIFICATES}/prepare/`:
        return prepare(Object.fromEntries(query));
      case `POST ${CERTIFICATES}/verify/`:
        return verify(JSON.parse(body));
      case `POST ${CERTIFICATES}/cancel/`:
        return cancel(JSON.parse(body));
      case `GET ${CERTIFICATES}/get/`: {
        const certificate = certificates.find(({ encryptedCode }) => encryptedCode === query.get('encrypted_code'));
        return { ...OK, certificate: describe(certificate ?? assert.fail('No voucher has this encrypted code.')) };
      }
      default:
        assert.fail('Douyin has no such route. Each ends with a slash.');
    }
  }

  /** The target is on this mock, so that a client which wrongly followed the redirect would be seen here. */
  function redirect({ path }: MockRequest): Reply {
    assert.notEqual(path, '/voucher', 'The redirect is to be read, not followed.');
    const certificate = certificates.find(({ id }) => path === `/i${id}/`);
    if (!certificate) return { status: 404 };
    const query = new URLSearchParams({ schema_type: '13', object_id: certificate.objectId });
    return { status: 302, headers: { Location: `${links.url}/voucher?${query}` } };
  }

  const links = await startMock(t, redirect);
  return {
    ...(await startMock(t, (request) => json({ data: answer(request), extra: { logid: randomUUID() } }))),
    links,
    /** Sells a voucher for a deal, and returns its code. */
    sell(skuId: string): string {
      const [code, id] = [String(randomInt(1e13, 1e14)), String(randomInt(1e14))];
      certificates.push({ code, id, skuId, encryptedCode: opaque(), objectId: opaque() });
      return code;
    },
    /** What the voucher's QR code holds. */
    linkOf: (code: string) => `https://v.douyin.com/i${byCode(code)?.id}/`,
    isConsumed: (code: string) => Boolean(byCode(code)?.verified),
    expireTokens: () => accessTokens.forEach((_, token) => accessTokens.set(token, 'expired')),
  };
}
