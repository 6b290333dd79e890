// A sandbox shop that takes money through a provider's mock. Its cases share the server, each with guests of its own.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { startAlipay } from '../mocks/alipay';
import { MINUTE, type Merchant } from '../mocks/books';
import type { Provider } from '../mocks/provider';
import { startStripe } from '../mocks/stripe';
import { startWechatApps, WECHAT_SETUP, type WechatApp } from '../mocks/wechatApps';
import { startWechatPay } from '../mocks/wechatPay';
import { SANDBOX, serviceUrls, START_TIME, startServer } from './server';

export const PROVIDERS: Record<Provider['name'], (t: TestContext) => Promise<Provider>> = {
  wechat_pay: startWechatPay,
  alipay: startAlipay,
  stripe: startStripe,
};

/** Every booking is for an hour. */
export const PRICE = 4000;
export const DEPOSIT = 5000;
export const BILL = PRICE + DEPOSIT;
export const FIRST_DAY = START_TIME.slice(0, 10);

export type Till = Awaited<ReturnType<typeof openTill>>;
export type Booking = Awaited<ReturnType<Till['book']>>;
type Account = Schemas['ServiceAccount'];
type Scene = Schemas['Scene'];

/** Fails unless `actual` has these fields. */
export function assertHas(actual: object | undefined, expected: Record<string, unknown>): void {
  const fields = Object.keys(expected).map((name) => [name, (actual as Record<string, unknown> | undefined)?.[name]]);
  assert.deepEqual(Object.fromEntries(fields), expected);
}

/** `more` is added to the account's set-up. */
export async function openTill(t: TestContext, provider: Provider, more: object = {}) {
  const { books } = provider;
  const wechat = await startWechatApps(t);
  const server = await startServer(t, [
    ...SANDBOX,
    ...serviceUrls({ [provider.name.replace('_', '-')]: provider, wechat }),
  ]);
  books.clock = Date.parse(START_TIME);
  const owner = await server.run('token');
  const admin = <T = { id: string }>(method: string, path: string, body?: unknown) =>
    server.call<T>(method, `/admin/${path}`, { body, token: owner });
  const list = async <T>(path: string) =>
    (await admin<{ items: T[] }>('GET', `${path}${path.includes('?') ? '&' : '?'}limit=100`)).items;

  async function addAccount(merchant: Merchant, shop_id?: string): Promise<Account> {
    const setup = { ...provider.setup(merchant), ...more };
    const account = await admin<Account>('POST', 'service-accounts', { name: `收款 ${merchant}`, shop_id, setup });
    provider.register?.(merchant, account.notice_url ?? '');
    return account;
  }

  await admin('PUT', 'settings/brand', { name: '半山茶舍', public_url: server.url, verification_files: [] });
  const account = await addAccount('main');
  for (const setup of Object.values(WECHAT_SETUP)) await admin('POST', 'service-accounts', { name: '微信', setup });
  const addShop = async (name: string) => (await admin('POST', 'shops', { name, timezone: 'Asia/Shanghai' })).id;
  // A name that is too long for some fields, with characters that others refuse.
  const shopId = await addShop('半山茶舍 Tea & Chess / 满觉陇路旗舰店（西湖景区二号门对面）');
  const plan = await admin('POST', 'rate-plans', {
    name: '茶室',
    hourly: PRICE,
    unit_minutes: 30,
    minimum_minutes: 60,
    deposit: DEPOSIT,
  });
  let count = 0;
  const addSpace = async (shop_id = shopId) =>
    (
      await admin('POST', 'spaces', {
        shop_id,
        rate_plan_id: plan.id,
        name: `${++count} 号包间`,
        kind: 'tea',
        capacity: 4,
      })
    ).id;

  async function moveTo(time: number | string): Promise<void> {
    books.clock = new Date(time).getTime();
    await server.moveClock(new Date(time).toISOString());
  }
  /** Lets minutes pass, and runs the jobs that are due by then. */
  const pass = (minutes = 0) => moveTo(books.now() + minutes * MINUTE);

  /** Lets up to ten minutes pass, one at a time, until `check` holds. */
  async function soon(check: () => unknown): Promise<void> {
    for (let minutes = 0; ; minutes++) {
      await pass(Math.min(minutes, 1));
      try {
        return void (await check());
      } catch (error) {
        if (minutes === 10) throw error;
      }
    }
  }

  async function addGuest(apps: WechatApp[] = []) {
    const [user, phone] = [`guest${++count}`, String(13_800_000_000 + count)];
    const { token } = await server.call<{ token: string }>('POST', '/sandbox/members', { body: { phone } });
    const call = <T>(method: string, path: string, body?: object) => server.call<T>(method, path, { body, token });
    for (const app of apps) await call('POST', '/auth/wechat', { app, code: wechat.code(app, user) });
    return { user, token, call };
  }

  /** A new guest holds a space, a new one unless it is named. By default, cancelling stays free for days. */
  async function book({ space = '', start = books.now() + 14 * 24 * 60 * MINUTE, apps = [] as WechatApp[] } = {}) {
    const [guest, space_id] = [await addGuest(apps), space || (await addSpace())];
    const times = { start: new Date(start), end: new Date(start + 60 * MINUTE) };
    const { id } = await guest.call<Schemas['Order']>('POST', '/bookings', { space_id, ...times });
    const record = () => admin<Schemas['OrderRecord']>('GET', `orders/${id}`);
    const tryToPay = (scene?: Scene, name: string = provider.name) =>
      server.request<Schemas['StartedPayment'] & Schemas['Problem']>('POST', `/orders/${id}/payments`, {
        body: { provider: name, scene },
        token: guest.token,
      });

    /** Starts a payment, and opens its checkout. */
    async function checkOut(scene?: Scene) {
      const { status, body: payment } = await tryToPay(scene);
      assert.equal(status, 201, JSON.stringify([payment, await alerts()]));
      return { payment, trade: await provider.open(payment.checkout) };
    }

    /** Pays, and has the notice delivered. */
    async function pay(scene?: Scene) {
      const { trade } = await checkOut(scene);
      books.pay(trade);
      assertHas(await provider.notify(trade), { status: 200 });
      await pass();
      assertHas(await record(), { state: start > books.now() ? 'paid' : 'in_progress' });
      return trade;
    }

    return {
      id,
      guest,
      slot: { space: space_id, start },
      record,
      tryToPay,
      checkOut,
      pay,
      act: (action: string, body?: object) => guest.call<Schemas['Order']>('POST', `/orders/${id}/${action}`, body),
      refund: (amount: number) => admin('POST', `orders/${id}/refund`, { amount, reason: '茶凉了' }),
      has: async (expected: Record<string, unknown>) => assertHas(await record(), expected),
      /** The kinds of its open alerts. */
      alerts: async () => (await alerts()).filter(({ order_id }) => order_id === id).map(({ kind }) => kind),
    };
  }

  const alerts = () => list<Schemas['Alert']>('alerts?resolved=false');

  /** Runs `meanwhile` without the queries that would make up for a notice. */
  async function unwatched(meanwhile: () => Promise<void>): Promise<void> {
    await admin('POST', 'job-kinds/watch_payment/pause');
    await meanwhile().finally(() => admin('POST', 'job-kinds/watch_payment/resume'));
  }

  /** A subtest that leaves the provider in good health. */
  const scenario = (name: string, run: () => Promise<void>) =>
    t.test(name, () =>
      run().finally(() => {
        provider.recover();
        Object.assign(books, { refunds: 'succeeded', allowsFreezes: true, allowsTransfers: true, hasBills: true });
      }),
    );

  const reconcile = (date: string) => admin<Schemas['ProviderBill']>('POST', 'bills', { account_id: account.id, date });
  const discrepancies = () => list<Schemas['Discrepancy']>('discrepancies?resolved=false');

  /** Every test ends here. With `billed`, the first day's bill also has to agree with the ledger. */
  const close = ({ billed = true } = {}) =>
    scenario('the promises hold, and no job is left with an error', async () => {
      await soon(async () => assert.deepEqual(await list('jobs'), []));
      if (billed) {
        await moveTo('2026-11-04T10:15:00+08:00');
        assertHas(await reconcile(FIRST_DAY), {
          state: 'reconciled',
          lines: provider.lines(FIRST_DAY).length,
          applied: 0,
        });
        assert.deepEqual(await discrepancies(), []);
        assert.deepEqual(await list('jobs'), []);
      }
      await server.run('check');
    });

  return {
    ...{ server, owner, account, shopId, admin, list, alerts, addAccount, addShop, addSpace, addGuest, book },
    ...{ moveTo, pass, soon, unwatched, scenario, reconcile, discrepancies, close },
  };
}
