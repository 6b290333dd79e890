import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { json, startMock, type Reply } from '../mocks/http';
import { eventually } from '../support/eventually';
import { keypadSuite } from './support/keypadSuite';
import { DOOR, HTTP, WUREN } from './support/models';
import { assertHas, openSite, see } from './support/site';
import { driverSuite, PAST_DEADLINE } from './support/suite';

test('your own firmware', async (t) => {
  const site = await openSite(t);
  await driverSuite(t, site, HTTP);
  await keypadSuite(t, site, HTTP);
  await keypadSuite(t, site, WUREN);

  await t.test('http: only its own ack in a 2xx confirms, and a redirect is not followed', async (t) => {
    const rig = await HTTP.install(t, site);
    const elsewhere = await startMock(t, () => ({ status: 204 }));
    const replies: [(id: string) => Reply, RegExp][] = [
      [(id) => json({ id, ok: true }, 403), /^failed$/],
      [(id) => json({ id, ok: true }, 500), /^unknown$/],
      [() => json({ id: 'another', ok: true }), /^(failed|unknown)$/],
      [() => ({ body: '<html>Sign in to the Wi-Fi</html>' }), /^(failed|unknown)$/],
      [() => ({ status: 307, headers: { Location: elsewhere.url } }), /^(failed|unknown)$/],
    ];
    for (const [reply, state] of replies) {
      const answered = new Set<string>();
      rig.emulator.intercept = ({ id, channel }) => (channel === DOOR && answered.add(id) ? reply(id) : undefined);
      const unlock = await rig.test(DOOR);
      await eventually(() => assert.equal(answered.size, 1));
      if (state.source === '^failed$')
        await eventually(async () => assert.ok((await unlock())?.error, 'No reason is recorded.'));
      await rig.settle();
      await site.wait(PAST_DEADLINE);
      assert.match((await unlock())?.state ?? '', state);
    }
    assert.deepEqual(elsewhere.requests, []);
  });

  await t.test('http: an event counts only if it is signed, fresh and new', async (t) => {
    const [rig, other] = [await HTTP.install(t, site), await HTTP.install(t, site)];
    const event = (type: string, seq: number) => ({ id: randomUUID(), seq, type, at: site.clock.in(0), channel: DOOR });
    assert.equal(await rig.emulator.post('events', event('door_closed', 1), { nonce: 'once' }), 200);
    for (const changes of [{ secret: other.login.secret }, { skew: -400 }, { skew: 400 }, { nonce: 'once' }])
      assert.match(String(await rig.emulator.post('events', event('door_opened', 2), changes)), /^4/);
    assertHas(await rig.output(DOOR)(), { open: false });
    assert.equal(await rig.emulator.post('events', event('door_opened', 2)), 200);
    await see(rig.output(DOOR), { open: true });
  });

  await site.check();
});
