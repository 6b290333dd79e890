import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import { eventually } from '../support/eventually';
import { ERROR, RECORD, TTLOCK_SETUP } from './emulators/ttlock';
import { KEYPAD, keypadSuite, seeCodeReady, showCode, soon } from './support/keypadSuite';
import { DOOR, TTLOCK } from './support/models';
import { assertHas, MINUTE, openSite, see } from './support/site';
import { driverSuite, enter, PAST_DEADLINE, RETRY, tapThrough } from './support/suite';

const HOUR = 60 * MINUTE;

test('TTLock', async (t) => {
  const site = await openSite(t);
  const { cloud, wait, admin } = site;
  await driverSuite(t, site, TTLOCK);
  await keypadSuite(t, site, TTLOCK);

  await t.test('the test button names the field that is wrong', async () => {
    const path = `service-accounts/${(await site.ttlockAccount()).id}`;
    async function tryWith(changes: object) {
      await admin('PUT', path, { name: '通通锁', setup: { ...TTLOCK_SETUP, ...changes } });
      return admin<Schemas['ServiceTest']>('POST', `${path}/test`);
    }
    const verdicts = [];
    for (const field of ['client_id', 'client_secret', 'password']) verdicts.push(await tryWith({ [field]: 'wrong' }));
    assertHas(await tryWith({}), { ok: true });
    assert.match(
      verdicts.map(({ field }) => field).join(),
      /^setup.client_id,setup.client_secret,setup.(username|password)$/,
    );
  });

  await t.test('a token is kept, and one that was revoked is replaced within the same try', async (t) => {
    const rig = await TTLOCK.install(t, site);
    const visit = await enter(rig);
    const grants = cloud.seen('/oauth2/token').length;
    await tapThrough(rig, DOOR, visit);
    await see(visit.unlock, { state: 'opened' });
    assert.equal(cloud.seen('/oauth2/token').length, grants);
    cloud.revokeTokens();
    await tapThrough(rig, DOOR, visit);
    await see(rig.command(DOOR, 'open'), { state: 'confirmed', attempts: 1 });
    assert.equal(rig.emulator.opened(DOOR), 3);
  });

  await t.test('a busy gateway, which answers with HTTP 200, is tried again', async (t) => {
    const rig = await TTLOCK.install(t, site);
    rig.emulator.refusal = ERROR.gatewayBusy;
    rig.emulator.faults.set(DOOR, 'refuse');
    const visit = await tapThrough(rig);
    await eventually(async () => assert.match((await rig.command(DOOR, 'open')())?.error ?? '', /3003/));
    rig.emulator.faults.clear();
    await wait(RETRY);
    await see(visit.unlock, { state: 'opened' });
  });

  await t.test(
    'a shop’s calls take turns, and an unlock whose deadline passes in the queue is never sent',
    async (t) => {
      const [slow, next] = [await TTLOCK.install(t, site), await TTLOCK.install(t, site)];
      const visit = await next.book(DOOR);
      slow.emulator.faults.set(DOOR, 'hold');
      await tapThrough(slow);
      await visit.tap();
      await wait(PAST_DEADLINE);
      await see(visit.unlock, { state: 'failed' });
      slow.emulator.release();
      await see(slow.command(DOOR, 'open'), { state: 'confirmed' });
      await slow.selfTest();
      assert.deepEqual([slow.emulator.asked(DOOR), next.emulator.asked(DOOR)], [1, 0]);
    },
  );

  await t.test('a notice brings the battery, and counts only at the secret address', async (t) => {
    const rig = await TTLOCK.install(t, site);
    const lock = rig.emulator;
    const post = async (url: string, body: URLSearchParams) => (await fetch(url, { method: 'POST', body })).status;
    lock.battery = 15;
    const guessed = lock.callback.replace(/.$/, (last) => (last === 'a' ? 'b' : 'a'));
    assert.match(String(await post(guessed, lock.notice({ recordType: RECORD.doorOpened }))), /^4/);
    for (const records of ['', '[', '{}', '[{"recordType":"x"}]'])
      assert.ok(
        (await post(lock.callback, new URLSearchParams({ notifyType: '1', lockId: `${lock.lockId}`, records }))) < 500,
        'Bad input gave 500.',
      );
    assertHas(await rig.output(DOOR)(), { open: null });

    lock.notify({ recordType: RECORD.autoLock }, { recordType: RECORD.doorOpened }, { recordType: 999 });
    await rig.settle();
    await see(rig.view, { battery: 15 });
    await see(rig.output(DOOR), { open: true });
    assert.deepEqual(await rig.alerts(), ['battery_low']);
    // The platform tells of every lock in the app, whether or not it is in a shop.
    const stranger = cloud.addLock(lock.callback);
    stranger.report(DOOR, true);
    await stranger.flush();
  });

  await t.test('the right code, when the lock has turned it down, is not an entry', async (t) => {
    const rig = await TTLOCK.install(t, site, KEYPAD);
    const visit = await rig.book(DOOR, { startsIn: 10 });
    await seeCodeReady(visit);
    assert.ok(!(await rig.emulator.type((await showCode(visit)).code)), 'The door opened.');
    await rig.settle();
    assertHas(await visit.order(), { entered_at: null });
  });

  await t.test('a code whose answer was lost is found again, among many, and can be withdrawn', async (t) => {
    const rig = await TTLOCK.install(t, site, KEYPAD);
    const lock = rig.emulator;
    const owners = Array.from({ length: 210 }, (_, index) => {
      return { id: index + 1, code: `${600_000 + index}`, from: 0, until: 1, name: '店员', offline: false };
    });
    lock.passcodes = [...owners];
    cloud.fail('drop', 'keyboardPwd/add');
    const visit = await rig.book(DOOR, { startsIn: 180 });
    await eventually(() => assert.equal(lock.passcodes.length, owners.length + 1));
    await soon(site, rig, async () => assertHas(await visit.order(), { keypad_doors: ['room'] }));
    assert.equal(lock.passcodes.length, owners.length + 1);
    await visit.act('cancel');
    await eventually(() => assert.deepEqual(lock.passcodes, owners));
  });

  await t.test('a code is withdrawn though the answers to its adding and its removal were both lost', async (t) => {
    const rig = await TTLOCK.install(t, site, KEYPAD);
    cloud.fail('drop', 'keyboardPwd/add');
    cloud.fail('drop', 'keyboardPwd/delete');
    const visit = await rig.book(DOOR, { startsIn: 180 });
    await eventually(() => assert.equal(rig.emulator.codes().length, 1));
    await visit.act('cancel');
    await soon(site, rig, () => assert.deepEqual(rig.emulator.codes(), []));
    await soon(site, rig, async () => assertHas(await rig.command(DOOR, 'remove_code')(), { state: 'confirmed' }));
    assert.deepEqual(await rig.alerts(), []);
  });

  await t.test('a lock that is out of reach gets no computed code unless the owner allows it', async (t) => {
    const rig = await TTLOCK.install(t, site, KEYPAD);
    await rig.emulator.unplug();
    const visit = await rig.book(DOOR);
    const refusals = async () => (await rig.commands()).filter(({ error }) => error?.includes('3002'));
    await soon(site, rig, async () => assert.ok((await refusals()).length > 3, 'It was not tried again.'));
    assertHas(await visit.order(), { keypad_doors: [] });
    assert.deepEqual(rig.emulator.codes(), []);
  });

  await t.test('a computed code keeps its leading zero, and covers the whole booking in whole hours', async (t) => {
    const rig = await TTLOCK.install(t, site, { setup: { keypad: true, offline_codes: true } });
    const lock = rig.emulator;
    await wait({ minutes: 80 - (Math.floor(site.clock.now() / MINUTE) % 60) });
    await lock.unplug();
    const visit = await rig.book(DOOR);
    await soon(site, rig, async () => assertHas(await visit.order(), { keypad_doors: ['room'] }));
    const { code } = await showCode(visit);
    assert.match(code, /^0/);
    const from = visit.start - 20 * MINUTE;
    assert.deepEqual(lock.codes(), [{ code, from, until: from + 2 * HOUR }]);

    await lock.plugIn();
    assert.ok(await lock.type(code), 'The code does not work.');
    await eventually(async () => assert.ok((await visit.order()).entered_at, 'The guest has not entered.'));
    assert.ok(!JSON.stringify(await rig.messages()).includes(code.slice(1)), 'The code was logged.');
  });

  await t.test('no secret of the account is logged', () => {
    for (const secret of [TTLOCK_SETUP.client_secret, TTLOCK_SETUP.password])
      assert.ok(!site.server.output().includes(secret), 'The secret was logged.');
  });

  await site.check();
});
