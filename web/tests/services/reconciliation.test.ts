// Each provider's bill, in its own layout and encoding, against the ledger.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { alipayBill, alipayDetails } from '../mocks/alipayBill';
import { digits, sum, type Line, type Trade } from '../mocks/books';
import { stripeBill } from '../mocks/stripeObjects';
import { wechatPayBill } from '../mocks/wechatPayBill';
import { assertHas, BILL, FIRST_DAY, openTill, PROVIDERS } from '../support/till';

type Bill = Schemas['ProviderBill'];

/** How each provider is asked about one payment. */
const QUERY = /out-trade-no|alipay\.trade\.query|checkout\/sessions/;

const totalsOf = (lines: Line[]) => ({
  lines: lines.length,
  received: sum(lines.map(({ refund, amount }) => (refund ? 0 : amount))),
  refunded: sum(lines.map(({ refund, amount }) => (refund ? amount : 0))),
  fees: sum(lines.map(({ fee }) => fee)),
});

/** Money that the merchant took some other way. */
function strangerTo(trade: Trade): Trade {
  const fields = { appid: trade.request.fields.appid };
  return { ...trade, id: digits(), reference: 'COUNTER0001', request: { ...trade.request, fields }, refunds: [] };
}

for (const [name, start] of Object.entries(PROVIDERS)) {
  test(`reconciling with ${name}`, async (t) => {
    const provider = await start(t);
    const { books } = provider;
    const till = await openTill(t, provider);
    const { server, account, admin, list, book, moveTo, pass, soon, scenario, reconcile, discrepancies } = till;

    const upload = (body: Uint8Array) =>
      server.request<{ items: Bill[] } & Schemas['Problem']>('POST', `/admin/bill-files?account_id=${account.id}`, {
        body,
        token: till.owner,
      });
    const bills = () => list<Bill>(`bills?account_id=${account.id}`);
    const billOf = async (day: string) => (await bills()).find(({ date }) => date === day);
    const alertKinds = async () => (await till.alerts()).map(({ kind }) => kind);
    const ledger = () =>
      server.call<string>('GET', '/admin/exports/ledger?format=csv&from=2026-11-01&to=2026-11-30', {
        token: till.owner,
        headers: { 'Accept-Language': 'en' },
      });
    async function postedFees(): Promise<number> {
      const rows = (await ledger()).split('\n').map((row) => row.split(','));
      const posted = (column: number) => sum(rows.map((row) => (/fees/i.test(row[column] ?? '') ? Number(row[5]) : 0)));
      return Math.round((posted(3) - posted(4)) * 100);
    }

    const [plain, short, missing, lost, dead] = [await book(), await book(), await book(), await book(), await book()];
    const trades = { plain: await plain.pay(), short: await short.pay(), missing: await missing.pay() };
    await plain.refund(1500);
    await missing.refund(700);
    await pass();
    const stranger = strangerTo(trades.plain);
    const [lostTrade, deadTrade] = [(await lost.checkOut()).trade, (await dead.checkOut()).trade];
    const at = books.now();
    books.plant = (lines) =>
      lines[0]?.at !== at
        ? lines
        : [
            ...lines
              .filter(({ trade }) => trade !== trades.missing)
              .map((line) => (line.trade === trades.short ? { ...line, amount: BILL - 100 } : line)),
            { trade: stranger, amount: 2500, fee: 15, at },
          ];

    await scenario('a day that is not over has no bill', async () => {
      const body = { account_id: account.id, date: FIRST_DAY };
      assertHas(await server.request('POST', '/admin/bills', { body, token: till.owner }), { status: 422 });
    });

    await scenario('payments that were never heard of are applied, or refunded if their order is dead', () =>
      till.unwatched(async () => {
        for (const trade of [lostTrade, deadTrade]) books.pay(trade);
        await dead.act('cancel');
        await moveTo('2026-11-04T10:15:00+08:00');
        await lost.has({ state: 'expired', paid: 0 });
        provider.fail('error', ({ target, body }) => QUERY.test(target + body), Infinity);
        assertHas(await reconcile(FIRST_DAY), { state: 'awaited', applied: 0 });
        provider.recover();
        const bill = await reconcile(FIRST_DAY);
        assertHas(bill, { state: 'reconciled', applied: 2, ...totalsOf(provider.lines(FIRST_DAY)) });
        await pass();
        await lost.has({ state: 'paid', paid: BILL, refunded: 0 });
        await dead.has({ state: 'cancelled', paid: BILL, refunded: BILL });
        assert.deepEqual(
          deadTrade.refunds.map(({ amount }) => amount),
          [BILL],
        );
      }),
    );

    await scenario('the other differences go to finance', async () => {
      const found = await discrepancies();
      const find = (kind: string, movement = 'payment') =>
        found.find((item) => item.kind === kind && item.movement === movement);
      assertHas(find('wrong_amount'), { order_id: short.id, billed: BILL - 100, expected: BILL, date: FIRST_DAY });
      assertHas(find('unknown'), { transaction_id: provider.transactionId(stranger), billed: 2500, order_id: null });
      assertHas(find('missing'), { order_id: missing.id, expected: BILL });
      assertHas(find('missing', 'refund'), { order_id: missing.id, expected: 700 });
      assert.equal(found.length, 4);
      assertHas(await billOf(FIRST_DAY), { open_discrepancies: 4 });
      assert.deepEqual(await alertKinds(), ['bill_differs']);
    });

    await scenario('fees are posted', async () => {
      assert.equal(await postedFees(), totalsOf(provider.lines(FIRST_DAY)).fees);
    });

    await scenario('running it again, by download or by uploading all or part, changes nothing', async () => {
      const everything = async () => ({
        ledger: await ledger(),
        found: await discrepancies(),
        bill: { ...(await billOf(FIRST_DAY)), reconciled_at: null },
        refunds: structuredClone(books.trades.map(({ refunds }) => refunds)),
      });
      await admin('POST', `discrepancies/${(await discrepancies())[0]?.id}/resolve`, { reason: '已核对' });
      const before = await everything();
      assert.equal(before.found.length, 3);
      await Promise.all([reconcile(FIRST_DAY), reconcile(FIRST_DAY)]);
      assertHas(await upload(provider.bill(FIRST_DAY)), { status: 200 });
      if (name === 'alipay')
        assertHas(await upload(alipayDetails(FIRST_DAY, provider.lines(FIRST_DAY))), { status: 200 });
      const { plant } = books;
      books.plant = (lines) => plant(lines).slice(-1);
      const part = provider.bill(FIRST_DAY);
      books.plant = plant;
      assertHas(await upload(part), { status: 200 });
      assert.deepEqual(await everything(), before);
      await pass(30);
      assert.deepEqual(await everything(), before);
    });

    await scenario('a file that is cut short, or is no bill of this provider, is refused', async () => {
      const [whole, lines, before] = [provider.bill(FIRST_DAY), provider.lines(FIRST_DAY), await ledger()];
      const others = {
        wechat_pay: wechatPayBill(lines),
        alipay: alipayBill(FIRST_DAY, lines),
        stripe: stripeBill(lines),
      };
      const files: Record<string, Uint8Array> = {
        ...Object.fromEntries(Object.entries(others).filter(([other]) => other !== name)),
        'cut short': whole.subarray(0, whole.length - 150),
        'a list of names': Buffer.from('姓名,电话\n张三,13800138000\n'),
        empty: Buffer.alloc(0),
      };
      if (name === 'alipay') {
        const details = alipayDetails(FIRST_DAY, lines);
        files['details without their end'] = details.subarray(0, details.lastIndexOf('#---'));
      }
      if (name === 'wechat_pay') {
        files['without its summary'] = Buffer.from(whole).subarray(0, Buffer.from(whole).indexOf('总交易单数'));
        files['another merchant’s'] = wechatPayBill(
          lines.map((line) => ({ ...line, trade: { ...line.trade, merchant: 'branch' } })),
        );
      }
      for (const [what, file] of Object.entries(files)) {
        const { status, body } = await upload(file);
        assert.deepEqual([what, status, body.code], [what, 422, 'unreadable_bill']);
      }
      assert.equal(await ledger(), before);
    });

    await scenario('each day’s bill is fetched by itself', async () => {
      await (await book()).pay();
      await moveTo('2026-11-05T10:35:00+08:00');
      const totals = totalsOf(provider.lines('2026-11-04'));
      assertHas(await billOf('2026-11-04'), { state: 'reconciled', open_discrepancies: 0, ...totals, lines: 2 });
    });

    await scenario(
      'a bill that cannot be fetched is uploaded, and a payment only it knows is not believed',
      async () => {
        await (await book()).pay();
        const unpaid = await book();
        const { trade } = await unpaid.checkOut();
        const claim = { trade, amount: BILL, fee: 54, at: books.now() };
        books.hasBills = false;
        for (let hours = 0; hours < 96 && !(await alertKinds()).includes('bill_unavailable'); hours += 4)
          await pass(240);
        assertHas(await billOf('2026-11-05'), { state: 'unavailable' });

        books.plant = (lines) => [...lines, claim];
        const { body } = await upload(provider.bill('2026-11-05'));
        assertHas(body.items[0], {
          date: '2026-11-05',
          state: 'reconciled',
          lines: 2,
          applied: 0,
          open_discrepancies: 1,
        });
        books.plant = (lines) => lines;
        await unpaid.has({ state: 'expired', paid: 0 });
      },
    );

    await scenario('a day without trade has an empty bill', async () => {
      await moveTo(Math.max(books.now(), Date.parse('2026-11-07T11:00:00+08:00')));
      await soon(async () => assertHas(await reconcile('2026-11-06'), { state: 'reconciled', lines: 0, fees: 0 }));
    });

    await till.close({ billed: false });
  });
}
