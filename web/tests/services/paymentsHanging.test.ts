// This is the one test that waits in real time: for the server's own time limits.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { connectDevice } from '../support/device';
import { eventually } from '../support/eventually';
import { openTill, PROVIDERS } from '../support/till';

/** A stuck start takes 16 seconds, so two of them keep the provider hanging for over 30. */
const ROUNDS = 2;

describe('while a provider hangs', { concurrency: true }, () => {
  for (const [name, start] of Object.entries(PROVIDERS)) {
    test(`bookings and doors do not wait for ${name}`, async (t) => {
      const provider = await start(t);
      const { server, shopId, admin, addSpace, book, soon, close } = await openTill(t, provider);

      async function prepare() {
        const [starting, queried, refunded, space] = [await book(), await book(), await book(), await addSpace()];
        await queried.checkOut();
        await refunded.pay();
        const outputs = [{ channel: 1, role: 'door', space_ids: [space] }];
        const login = await admin('POST', 'devices', { shop_id: shopId, name: '门锁', driver: 'wuren', outputs });
        return { starting, queried, refunded, space, lock: await connectDevice(t, server, login) };
      }
      const rounds = [];
      while (rounds.length < ROUNDS) rounds.push(await prepare());

      provider.fail('hang', '', Infinity);
      for (const { starting, queried, refunded, space, lock } of rounds) {
        const asked = provider.requests.length;
        let isAnswered = false;
        const stuck = starting.tryToPay().finally(() => (isAnswered = true));
        await queried.act('cancel');
        await refunded.refund(1000);
        await eventually(() => assert.ok(provider.requests.length >= asked + 3 && provider.hanging() >= 3));

        const visit = await book({ space, start: provider.books.now() });
        await visit.guest.call(
          'POST',
          `/sandbox/payments/${(await visit.tryToPay(undefined, 'sandbox')).body.id}/succeed`,
        );
        await eventually(() => visit.has({ state: 'in_progress' }));
        await visit.act('open', {});
        await eventually(async () => assert.ok(((await visit.record()) as { entered_at?: string }).entered_at));
        assert.deepEqual(lock.actionsOn(1), ['open']);
        assert.ok(!isAnswered, 'The visit waited for the provider.');

        const { status, body } = await stuck;
        assert.deepEqual([status, body.code], [503, 'service_unavailable']);
      }

      provider.recover();
      for (const { refunded } of rounds) await soon(() => refunded.has({ refunded: 1000 }));
      await close();
    });
  }
});
