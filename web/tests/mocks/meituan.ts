// Meituan's API for the group-buy vouchers of one shop. Its real error codes are not published, so these are made up.
import assert from 'node:assert/strict';
import { createHash, randomInt, randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { json, startMock, type MockRequest } from './http';

/** A service account that the mock accepts. */
export const MEITUAN_SETUP = {
  service: 'meituan',
  developer_id: '100567',
  sign_key: 'mock-sign-key',
  auth_token: 'mock-shop-token',
};

const REVERSIBLE_MS = 10 * 60_000;
const SUCCESS = 'OP_SUCCESS';

interface Receipt {
  dealId: number;
  consumed?: { at: number; requestId: string; flowId: string };
}

interface Business {
  receiptCode: string;
  count?: number;
  requestId?: string;
  dealId?: string;
  appShopAccount?: string;
  appShopAccountName?: string;
}

/** Every deal is the only one of its group. */
export const groupOf = (dealId: number | string): number => Number(dealId) + 900_000;

function signatureOf(form: Record<string, string>): string {
  const names = Object.keys(form).filter((name) => name !== 'sign' && form[name]);
  const signed = names.sort().map((name) => name + form[name]);
  return createHash('sha1')
    .update(MEITUAN_SETUP.sign_key + signed.join(''))
    .digest('hex');
}

/** `now` is the sandbox's time, by which a voucher can be reversed. */
export async function startMeituan(t: TestContext, now: () => number) {
  const receipts = new Map<string, Receipt>();
  const requestIds = new Set<string>();

  function act(action: string | undefined, receipt: Receipt, biz: Business): object {
    const { dealId, consumed } = receipt;
    const deal = { receiptCode: biz.receiptCode, dealId, dealTitle: '茶室四小时', dealPrice: 99.9 };
    const result = () => ({ ...deal, dealgroupId: groupOf(dealId), orderId: '1', flowId: receipt.consumed?.flowId });
    const spent = { code: '1008', msg: '该券码已被使用' };
    const unspent = { code: '1009', msg: '该券码尚未验证' };
    switch (action) {
      case 'prepare':
        if (consumed) return spent;
        return {
          code: SUCCESS,
          data: { ...deal, count: 1, dealGroupId: groupOf(dealId), receiptEndDate: 1830268799000 },
        };
      case 'consume': {
        const { requestId, count, appShopAccount, appShopAccountName } = biz;
        assert.ok(requestId && count === 1 && appShopAccount && appShopAccountName);
        if (consumed && consumed.requestId !== requestId) return spent;
        if (!consumed) {
          assert.ok(!requestIds.has(requestId), 'Meituan would take this for a repeat, and consume nothing.');
          requestIds.add(requestId);
          receipt.consumed = { at: now(), requestId, flowId: randomUUID() };
        }
        return { code: SUCCESS, data: { result: [{ ...result(), receiptEndDate: '2027-12-31 23:59:59' }] } };
      }
      case 'getconsumed':
        return consumed ? { code: SUCCESS, data: result() } : unspent;
      case 'reverseconsume':
        assert.ok(biz.appShopAccount && biz.appShopAccountName);
        assert.equal(biz.dealId, String(dealId));
        if (!consumed) return unspent;
        if (now() - consumed.at > REVERSIBLE_MS) return { code: '1010', msg: '验券超过 10 分钟，不能撤销' };
        delete receipt.consumed;
        return { code: SUCCESS, data: { result: [result()] } };
      default:
        assert.fail('Meituan has no such route.');
    }
  }

  function answer({ method, path, headers, body }: MockRequest): object {
    assert.equal(method, 'POST');
    assert.match(headers['content-type'] ?? '', /^application\/x-www-form-urlencoded/);
    const form = Object.fromEntries(new URLSearchParams(body));
    assert.deepEqual([form.businessId, form.charset?.toLowerCase(), form.version], ['58', 'utf-8', '2']);
    assert.ok(Math.abs(Number(form.timestamp) - Date.now() / 1000) < 300, `${form.timestamp} is not now`);
    if (form.developerId !== MEITUAN_SETUP.developer_id || form.sign !== signatureOf(form))
      return { code: 'OP_SIGN_ERROR', msg: '签名错误' };
    if (form.appAuthToken !== MEITUAN_SETUP.auth_token) return { code: 'UNAUTHORIZED', msg: '门店未授权' };
    const biz = JSON.parse(form.biz ?? '') as Business;
    const receipt = receipts.get(biz.receiptCode);
    if (!receipt) return { code: '1006', msg: '券码不存在' };
    return act(/^\/ddzh\/tuangou\/receipt\/(\w+)$/.exec(path)?.[1], receipt, biz);
  }

  return {
    ...(await startMock(t, (request) => json({ msg: '', traceId: randomUUID(), ...answer(request) }))),
    /** Sells a voucher for a deal, and returns its code. */
    sell(dealId: string): string {
      const code = String(randomInt(1e9, 1e10));
      receipts.set(code, { dealId: Number(dealId) });
      return code;
    },
    isConsumed: (code: string) => Boolean(receipts.get(code)?.consumed),
  };
}
