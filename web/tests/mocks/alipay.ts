// Alipay's gateway.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { alipayBill } from './alipayBill';
import { FREEZE_PRODUCT, freezeRecord, fundMethods } from './alipayFunds';
import {
  alipayPublicKey,
  APP_IDS,
  isSignedBy,
  issueCertificates,
  SELLER_ID,
  signNotice,
  signResponse,
} from './alipayKeys';
import { refuse, succeed, TIME, type Fields, type Methods } from './alipayMethods';
import { tradeMethods, tradeNo, tradeRecord } from './alipayTrades';
import {
  beijing,
  beijingTime,
  Books,
  DAY,
  MERCHANTS,
  MINUTE,
  refundedOf,
  yuan,
  type Merchant,
  type Trade,
} from './books';
import { json, startMock, type MockRequest, type Reply } from './http';
import { bare, keysOf } from './keys';
import { post, type Provider } from './provider';
import { conform, text } from './shape';

const COMMON = {
  app_id: /^\d{16}$/,
  method: /^alipay\./,
  charset: /^utf-8$/i,
  sign_type: 'RSA2',
  sign: text(344),
  timestamp: TIME,
  version: '1.0',
  biz_content: /^\{/,
  'format?': /^json$/i,
  'notify_url?': text(256),
  'return_url?': text(256),
  'app_cert_sn?': text(32),
  'alipay_root_cert_sn?': text(256),
};

const invalid = (sub_code: string, sub_msg: string) => ({ code: '40002', msg: 'Invalid Arguments', sub_code, sub_msg });
const parametersOf = ({ query, body }: MockRequest): Fields =>
  Object.fromEntries([...query, ...new URLSearchParams(body)]);

/** Matches the calls of these methods. */
export const calling =
  (...names: string[]) =>
  (request: MockRequest): boolean =>
    names.some((name) => parametersOf(request).method === `alipay.${name}`);

/** With `certificates`, the main merchant's app is in certificate mode. */
export async function startAlipay(t: TestContext, { certificates = false } = {}): Promise<Provider> {
  const books = new Books();
  const issued = certificates ? issueCertificates('main') : undefined;
  const issuedTo = (merchant: Merchant) => (merchant === 'main' ? issued : undefined);
  const downloads = new Map<string, Buffer>();
  const linesOf = (merchant: Merchant, date: string) => books.lines(merchant, beijingTime(`${date} 00:00:00`));

  const methods: Methods = {
    ...tradeMethods(books),
    ...fundMethods(books),
    'data.dataservice.bill.downloadurl.query'({ merchant, content }) {
      const { bill_date = '' } = conform<Fields>(content, { bill_type: 'trade', bill_date: /^\d{4}-\d\d-\d\d$/ });
      if (!books.hasBills) return { code: '20000', msg: 'Service Currently Unavailable', sub_code: 'isp.unknow-error' };
      const lines = linesOf(merchant, bill_date);
      const isOver = books.now() >= beijingTime(`${bill_date} 00:00:00`) + DAY;
      if (!isOver || lines.length === 0) return refuse('isp.bill_not_exist', '账单不存在');
      const token = randomUUID();
      downloads.set(token, alipayBill(bill_date, lines));
      return succeed({ bill_download_url: `${mock.url}/downloadBillFile.resource?bizType=trade&token=${token}` });
    },
  };

  function answer(merchant: Merchant, common: Fields): object {
    const { appCertSn, alipayRootCertSn } = issuedTo(merchant) ?? {};
    if (common.app_cert_sn !== appCertSn) return invalid('isv.app-cert-not-exist', '应用公钥证书不存在');
    if (common.alipay_root_cert_sn !== alipayRootCertSn)
      return invalid('isv.invalid-alipay-root-cert-sn', '支付宝根证书序列号无效');
    if (!isSignedBy(merchant, common))
      return invalid('isv.invalid-signature', '验签出错，建议检查签名字符串或签名私钥与应用公钥是否匹配');
    const method = methods[common.method?.replace('alipay.', '') ?? ''] ?? assert.fail(`There is no ${common.method}.`);
    return method({ merchant, common, content: JSON.parse(common.biz_content ?? '') });
  }

  function handle(request: MockRequest): Reply {
    const { method, path, query, headers } = request;
    if (path === '/downloadBillFile.resource')
      return { body: downloads.get(query.get('token') ?? '') ?? assert.fail('There is no such file.') };
    assert.equal(path, '/gateway.do');
    assert.ok(query.has('charset'), 'Without a charset in the URL, the gateway reads GBK.');
    if (method === 'POST') assert.match(headers['content-type'] ?? '', /^application\/x-www-form-urlencoded/);
    const common = conform<Fields>(parametersOf(request), COMMON);
    assert.ok(
      Math.abs(beijingTime(common.timestamp ?? '') - Date.now()) < 15 * MINUTE,
      'The timestamp is not now in Beijing.',
    );
    const name = `${common.method?.replaceAll('.', '_')}_response`;
    const merchant = MERCHANTS.find((candidate) => APP_IDS[candidate] === common.app_id);
    if (!merchant) return json({ [name]: invalid('isv.invalid-app-id', '无效的AppID参数') });
    const body = signResponse(name, answer(merchant, common), issuedTo(merchant)?.alipayCertSn);
    return { headers: { 'Content-Type': 'text/html;charset=utf-8' }, body };
  }

  function send(trade: Trade, fields: Fields, keyName = 'provider') {
    const envelope = { app_id: APP_IDS[trade.merchant], charset: 'utf-8', version: '1.0', notify_id: randomUUID() };
    const notice = signNotice({ ...envelope, notify_time: beijing(books.now()), ...fields }, keyName);
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded; charset=utf-8' };
    return post(trade.noticeUrl, headers, new URLSearchParams(notice).toString());
  }

  const tradeNotice = (trade: Trade): Fields => ({
    ...tradeRecord(trade),
    notify_type: 'trade_status_sync',
    seller_id: SELLER_ID,
    // Decoded twice, this would no longer match its signature.
    subject: '半山茶舍 100%25 + 龙井',
    fund_bill_list: `[{"amount":"${yuan(trade.received)}","fundChannel":"ALIPAYACCOUNT"}]`,
  });

  const mock = await startMock(t, handle);
  return {
    ...mock,
    name: 'alipay',
    books,
    setup: (merchant) => ({
      service: 'alipay',
      app_id: APP_IDS[merchant],
      private_key: bare(keysOf(merchant).privateKey),
      ...(issuedTo(merchant)?.files ?? { public_key: alipayPublicKey() }),
      transfers: false,
    }),
    freezing: { freeze_product_code: FREEZE_PRODUCT },
    mistakes: (): Record<string, string> =>
      issued
        ? { app_certificate: issueCertificates('main').files.app_certificate }
        : { private_key: bare(keysOf('stranger').privateKey), public_key: bare(keysOf('stranger').publicKey) },
    calls: {
      start: calling('trade.precreate', 'fund.auth.order.voucher.create'),
      refund: calling('trade.refund'),
      capture: calling('trade.pay'),
    },
    async open(checkout) {
      let seen = JSON.stringify(checkout);
      if (checkout.type === 'redirect') {
        assert.ok(checkout.url.startsWith(`${mock.url}/gateway.do?`), checkout.url);
        seen = await (await fetch(checkout.url)).text();
      }
      const trade = books.trades.find(({ id }) => seen.includes(id)) ?? assert.fail(`Alipay cannot open ${seen}`);
      return Object.assign(trade, { opened: true });
    },
    notify(trade, { amount = trade.amount, forged } = {}) {
      const fields = trade.freezes
        ? { ...freezeRecord(trade, amount), notify_type: 'fund_auth_freeze' }
        : { ...tradeNotice({ ...trade, refunds: [] }), total_amount: yuan(amount) };
      return send(trade, fields, forged ? 'stranger' : 'provider');
    },
    notifyRefund(trade) {
      const { reference, at } = trade.refunds.at(-1) ?? assert.fail('It has no refund.');
      const refund = { out_biz_no: reference, refund_fee: yuan(refundedOf(trade)), gmt_refund: `${beijing(at)}.000` };
      return send(trade, { ...tradeNotice(trade), ...refund });
    },
    transactionId: tradeNo,
    lines: (date) => linesOf('main', date),
    bill: (date) => alipayBill(date, linesOf('main', date)),
  };
}
