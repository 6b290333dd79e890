// Merchant accounts: their test button, their secrets, and whose account a shop uses.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { startAlipay } from '../mocks/alipay';
import { bare } from '../mocks/keys';
import type { Provider } from '../mocks/provider';
import { startWechatPay } from '../mocks/wechatPay';
import { assertHas, BILL, openTill, PROVIDERS } from '../support/till';

type Account = Schemas['ServiceAccount'];

const SECRETS = ['private_key', 'api_v3_key', 'api_v2_key', 'secret_key', 'webhook_secret'];
const MODES: Record<string, (t: TestContext) => Promise<Provider>> = {
  ...PROVIDERS,
  'wechat_pay with certificates': (t) => startWechatPay(t, { certificates: true }),
  'alipay with certificates': (t) => startAlipay(t, { certificates: true }),
};

for (const [mode, start] of Object.entries(MODES)) {
  test(`an account of ${mode}`, async (t) => {
    const provider = await start(t);
    const till = await openTill(t, provider);
    const { server, owner, admin, list, book, soon, scenario } = till;
    const setup = provider.setup('main');
    let { account } = till;

    const put = (changed: object) =>
      server.request<Account & Schemas['Problem']>('PUT', `/admin/service-accounts/${account.id}`, {
        body: { name: account.name, setup: changed },
        token: owner,
        headers: { 'If-Match': `"${account.version}"` },
      });
    async function save(changed: object): Promise<void> {
      const { status, body } = await put(changed);
      assert.equal(status, 200, JSON.stringify(body));
      account = body;
    }
    const press = (language = 'zh-CN') =>
      server.call<Schemas['ServiceTest']>('POST', `/admin/service-accounts/${account.id}/test`, {
        token: owner,
        headers: { 'Accept-Language': language },
      });

    await scenario('the test button passes good keys, and leaves nothing to pay', async () => {
      assertHas(await press(), { ok: true });
      assert.deepEqual(
        provider.books.trades.filter(({ state }) => state !== 'closed'),
        [],
      );
    });

    for (const [field, value] of Object.entries(provider.mistakes())) {
      await scenario(`the test button finds a wrong ${field}`, async () => {
        await save({ ...setup, [field]: value });
        const [zh, en] = [await press(), await press('en')];
        await save(setup);
        // WeChat Pay has one code for a wrong serial and a wrong key, so the advice at the key names both.
        assertHas(zh, { ok: false, field: `setup.${field === 'certificate_serial' ? 'private_key' : field}` });
        assert.match(zh.advice ?? '', /\p{Script=Han}{2}/u);
        assert.match(en.advice ?? '', /[a-z]+ [a-z]+ [a-z]+/);
      });
    }

    await scenario('the test button says when the provider is down', async () => {
      provider.fail('error', '', Infinity);
      const { ok, advice } = await press();
      assert.ok(!ok && advice);
    });

    if (provider.register) {
      await scenario('the test button finds that notices would go elsewhere', async () => {
        provider.register?.('main', `${server.url}/elsewhere`);
        const verdict = await press();
        provider.register?.('main', account.notice_url ?? '');
        assertHas(verdict, { ok: false });
      });
    }

    await scenario('a key that is no key is refused by its field', async () => {
      const field = 'private_key' in setup ? 'private_key' : 'secret_key';
      const { status, body } = await put({ ...setup, [field]: 'not a key' });
      assert.deepEqual([status, body.field], [422, `setup.${field}`]);
    });

    await scenario('secrets are kept when left out, and are never shown, logged or stored in plain', async () => {
      const full = { ...setup, ...provider.freezing };
      await save(full);
      const names = SECRETS.filter((name) => name in full);
      assert.deepEqual([...account.secrets].sort(), names.sort());
      await save(account.setup);
      assertHas(await press(), { ok: true });
      const places = {
        answers: JSON.stringify([
          account,
          await list('service-accounts'),
          await list('merchant-accounts'),
          await list('staff-actions'),
        ]),
        log: server.output(),
        database: await server.stored(),
      };
      assert.ok(places.database.includes(account.name), 'This is not the database.');
      for (const name of names) {
        // From the middle of a line of PEM, which no escaping of line ends would hide.
        const secret = bare(String(full[name]));
        const telltale = secret.length > 64 ? secret.slice(1030, 1060) : secret;
        for (const [place, content] of Object.entries(places))
          assert.ok(
            !content.includes(telltale) && !content.includes(Buffer.from(telltale).toString('hex')),
            `${name} is in the ${place}.`,
          );
      }
      await save(setup);
    });

    await scenario('a shop’s own account wins, and refunds go back through the account that was paid', async () => {
      const shop = await till.addShop('半山茶舍二店');
      const bookThere = async () => book({ space: await till.addSpace(shop) });
      const earlier = await bookThere();
      assertHas(await earlier.pay(), { merchant: 'main' });
      const own = await till.addAccount('branch', shop);
      const later = await bookThere();
      const { trade } = await later.checkOut();
      assertHas(trade, { merchant: 'branch', noticeUrl: own.notice_url });
      assertHas(await (await book()).pay(), { merchant: 'main' });

      // One merchant's word is no good for another's order.
      const claim = { ...trade, state: 'paid', received: BILL } as const;
      for (const merchant of ['main', 'branch'] as const)
        await provider.notify({ ...claim, merchant, noticeUrl: account.notice_url ?? '' });
      await later.has({ paid: 0 });
      provider.books.pay(trade);
      assertHas(await provider.notify(trade), { status: 200 });

      await admin('POST', `service-accounts/${own.id}/retire`);
      assertHas(await (await bookThere()).pay(), { merchant: 'main' });
      for (const booking of [earlier, later]) {
        await booking.act('cancel');
        await soon(() => booking.has({ refunded: BILL }));
      }
    });

    await till.close();
  });
}
