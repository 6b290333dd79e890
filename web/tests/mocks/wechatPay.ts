// WeChat Pay's API v3.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { beijingTime, Books, DAY, type Merchant, type Trade, type Transfer } from './books';
import { json, startMock, type MockRequest, type Reply } from './http';
import { keysOf } from './keys';
import { post, type Checkout, type Forgery, type Provider } from './provider';
import { conform } from './shape';
import { WECHAT_SETUP } from './wechatApps';
import { wechatPayBill } from './wechatPayBill';
import { API_V2_KEY, authenticate, encrypt, Formatter, Hash, IDENTITIES, isNow } from './wechatPayKeys';
import { platformCertificate, PUBLIC_KEY_ID, Rsa, signedHeaders, type Signer } from './wechatPayKeys';
import { orderRoutes, refundRecord, transaction, transactionId } from './wechatPayOrders';
import { refuse, rfc3339, type Routes } from './wechatPayRoutes';
import { scoreRoutes, SERVICE_ID, serviceOrder } from './wechatPayScore';
import { transferBill, transferRoutes } from './wechatPayTransfers';

interface WechatForgery extends Forgery {
  /** WeChat Pay's test of whether the merchant checks signatures. */
  probe?: boolean;
  /** How long ago it was signed. */
  ageSeconds?: number;
}

export type WechatPay = Awaited<ReturnType<typeof startWechatPay>>;

/** With `certificates`, the merchants have no public key of WeChat Pay's, and fetch its platform certificates. */
export async function startWechatPay(t: TestContext, { certificates = false } = {}) {
  const books = new Books();
  const guest = { hasMoney: true };
  const platform = certificates ? [platformCertificate('provider')] : [];
  const signer = (): Signer => platform.at(-1) ?? { serial: PUBLIC_KEY_ID, ...keysOf('provider') };
  const downloads = new Map<string, Buffer>();
  const linesOf = (merchant: Merchant, date: string) => books.lines(merchant, beijingTime(`${date} 00:00:00`));

  const routes: Routes = {
    ...orderRoutes(books),
    ...scoreRoutes(books, guest),
    ...transferRoutes(books),
    'GET /v3/certificates'({ merchant }) {
      if (!certificates) return refuse(404, 'RESOURCE_NOT_EXISTS', '无可用的平台证书，请使用微信支付公钥');
      const data = platform.map(({ serial, pem }) => ({
        serial_no: serial,
        effective_time: rfc3339(Date.now() - DAY),
        expire_time: rfc3339(Date.now() + 1800 * DAY),
        encrypt_certificate: encrypt(merchant, pem, 'certificate'),
      }));
      return [200, { data }];
    },
    'GET /v3/bill/tradebill'({ merchant, fields, headers }) {
      const { bill_date } = conform<{ bill_date: string }>(fields, {
        bill_date: /^\d{4}-\d\d-\d\d$/,
        'bill_type?': 'ALL',
      });
      const isReady = books.hasBills && books.now() >= beijingTime(`${bill_date} 10:00:00`) + DAY;
      if (!isReady) return refuse(400, 'STATEMENT_CREATING', '账单生成中');
      const lines = linesOf(merchant, bill_date);
      if (lines.length === 0) return refuse(400, 'NO_STATEMENT_EXIST', '账单文件不存在');
      const [token, file] = [`${randomUUID()}+/=`, wechatPayBill(lines)];
      downloads.set(token, file);
      const download_url = `http://${headers.host}/v3/billdownload/file?token=${encodeURIComponent(token)}`;
      return [200, { hash_type: 'SHA1', hash_value: Hash.sha1(file), download_url }];
    },
  };

  function handle(request: MockRequest): Reply {
    const { method, path, query, headers, body } = request;
    assert.ok(headers['user-agent'], 'A User-Agent is required.');
    assert.match(headers.accept ?? '', /application\/json/);
    if (method === 'POST') assert.match(headers['content-type'] ?? '', /^application\/json/);
    const merchant = authenticate(request);
    if (typeof merchant !== 'string') return json({ code: 'SIGN_ERROR', ...merchant }, 401);
    if (!certificates) assert.match(headers['wechatpay-serial'] ?? '', /^PUB_KEY_ID_/);
    if (path === '/v3/billdownload/file')
      return { body: downloads.get(query.get('token') ?? '') ?? assert.fail('There is no such file.') };

    for (const [pattern, route] of Object.entries(routes)) {
      const match = new RegExp(`^${pattern.replace('*', '([^/]+)')}$`).exec(`${method} ${path}`);
      if (!match) continue;
      const fields = method === 'GET' ? Object.fromEntries(query) : JSON.parse(body);
      const [status, answer] = route({ ...request, merchant, number: match[1] ?? '', fields });
      // Spaced, so that only a signature checked against the bytes on the wire holds.
      const written = answer ? JSON.stringify(answer, null, 1) : '';
      return { status, headers: signedHeaders(written, signer()), body: written };
    }
    assert.fail('WeChat Pay has no such route.');
  }

  function send(to: Pick<Trade, 'merchant' | 'noticeUrl'>, event_type: string, plain: object, how: WechatForgery = {}) {
    const original_type = event_type.replace(/\..*/, '').toLowerCase();
    const resource = { original_type, ...encrypt(to.merchant, JSON.stringify(plain), original_type) };
    const envelope = { id: randomUUID(), create_time: rfc3339(books.now()), resource_type: 'encrypt-resource' };
    const body = JSON.stringify({ ...envelope, event_type, summary: '通知', resource }, null, 1);
    const key = how.forged ? { ...signer(), ...keysOf('stranger') } : signer();
    const headers = signedHeaders(body, key, Formatter.timestamp() - (how.ageSeconds ?? 0));
    if (how.probe) headers['Wechatpay-Signature'] = `WECHATPAY/SIGNTEST/${headers['Wechatpay-Signature'].slice(18)}`;
    return post(to.noticeUrl, headers, body);
  }

  async function open(checkout: Checkout): Promise<Trade> {
    const trade = books.trades.find(({ id }) => JSON.stringify(checkout).includes(id));
    assert.ok(trade, `WeChat Pay did not make ${JSON.stringify(checkout)}`);
    if (checkout.type === 'wechat_jsapi') {
      const { app_id, timestamp, nonce, package: prepay, sign_type, pay_sign } = checkout;
      assert.deepEqual([app_id, prepay, sign_type], [trade.request.fields.appid, `prepay_id=wx${trade.id}`, 'RSA']);
      conform(
        { timestamp, nonce },
        { timestamp: (value) => typeof value === 'string' && isNow(value), nonce: /^\w{1,32}$/ },
      );
      const signed = Formatter.joinedByLineFeed(app_id, timestamp, nonce, prepay);
      assert.ok(Rsa.verify(signed, pay_sign, keysOf(trade.merchant).publicKey), 'pay_sign is wrong.');
    }
    if (checkout.type === 'wechat_score') {
      const fields = Object.fromEntries(new URLSearchParams(checkout.query));
      conform(fields, {
        mch_id: IDENTITIES[trade.merchant].merchant_id,
        package: `AAQTnZoAAAAB${trade.id}+/=`,
        timestamp: (value) => isNow(String(value)),
        nonce_str: /^\w{1,32}$/,
        sign_type: 'HMAC-SHA256',
        sign: Hash.sign('HMAC-SHA256', fields, API_V2_KEY),
      });
    }
    return trade;
  }

  const provider = {
    ...(await startMock(t, handle)),
    name: 'wechat_pay',
    books,
    setup: (merchant) => ({
      service: 'wechat_pay',
      ...IDENTITIES[merchant],
      app_id: WECHAT_SETUP.official.app_id,
      private_key: keysOf(merchant).privateKey,
      ...(!certificates && { public_key_id: PUBLIC_KEY_ID, public_key: keysOf('provider').publicKey }),
    }),
    freezing: { payscore_service_id: SERVICE_ID, api_v2_key: API_V2_KEY },
    mistakes: (): Record<string, string> => ({
      private_key: keysOf('stranger').privateKey,
      certificate_serial: IDENTITIES.branch.certificate_serial,
      app_id: 'wx0000000000000000',
      ...(certificates ? { api_v3_key: IDENTITIES.branch.api_v3_key } : { public_key: keysOf('stranger').publicKey }),
    }),
    calls: {
      start: ({ method, path }) => method === 'POST' && /\/(native|h5|jsapi|serviceorder)$/.test(path),
      refund: ({ path }) => path.endsWith('/refunds'),
      capture: '/complete',
    },
    open,
    notify(trade: Trade, how: WechatForgery = {}) {
      if (!trade.freezes)
        return send(trade, 'TRANSACTION.SUCCESS', transaction({ ...trade, refunds: [] }, how.amount), how);
      const event = trade.state === 'paid' ? 'PAYSCORE.USER_PAID' : 'PAYSCORE.USER_CONFIRM';
      return send(trade, event, serviceOrder(trade, how.amount), how);
    },
    notifyRefund(trade) {
      const refund = trade.refunds.at(-1) ?? assert.fail('It has no refund.');
      const record = refundRecord(trade, refund, 'refund_status') as { refund_status: string };
      return send(trade, `REFUND.${record.refund_status}`, {
        ...record,
        mchid: IDENTITIES[trade.merchant].merchant_id,
      });
    },
    transactionId,
    lines: (date) => linesOf('main', date),
    bill: (date) => wechatPayBill(linesOf('main', date)),
  } satisfies Provider;

  return {
    ...provider,
    guest,
    /** Signs with a new platform certificate from now on. */
    rotate: () => void platform.push(platformCertificate('rotated')),
    notifyTransfer: (transfer: Transfer, noticeUrl: string) =>
      send({ merchant: 'main', noticeUrl }, 'MCHTRANSFER.BILL.FINISHED', {
        ...transferBill(transfer),
        mch_id: IDENTITIES.main.merchant_id,
      }),
  };
}
