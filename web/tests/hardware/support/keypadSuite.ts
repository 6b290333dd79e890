// The life of a keypad code, on any lock that takes one.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { refused } from '../../support/business';
import { eventually } from '../../support/eventually';
import type { Emulator, Keypad } from '../emulators/emulator';
import { DOOR, type Model, type Rig } from './models';
import { assertHas, MINUTE, see, type Site, type Visit } from './site';
import { PAST_DEADLINE, tapThrough } from './suite';

export const KEYPAD = { setup: { keypad: true } };

export const showCode = (visit: Visit) =>
  visit.act<{ code: string; valid_from: string; valid_until: string }>('keypad-code');

export const seeCodeReady = (visit: Visit) => see(visit.order, { keypad_doors: ['room'] });

/** Lets time pass, in steps that grow as the server's pauses do, until `check` holds. */
export async function soon(site: Site, rig: Rig, check: () => unknown): Promise<void> {
  for (const seconds of [5, 10, 20, 40, 80, 160, 300]) {
    await site.wait({ seconds });
    if (
      await eventually(check, 300).then(
        () => true,
        () => false,
      )
    )
      return;
    await rig.settle();
  }
  await eventually(check);
}

export function keypadSuite(parent: TestContext, site: Site, model: Model<Emulator & Keypad>): Promise<void> {
  const { wait } = site;
  return parent.test(`${model.name}: keypad codes`, async (t) => {
    const scenario = (name: string, run: (rig: Rig<Emulator & Keypad>) => Promise<void>) =>
      t.test(name, async (t) => run(await model.install(t, site, KEYPAD)));

    await scenario('it is issued ahead, shown when the door would open, and its use is the entry', async (rig) => {
      const lock = rig.emulator;
      const visit = await rig.book(DOOR, { startsIn: 20 });
      await seeCodeReady(visit);
      const code = lock.codes()[0]?.code ?? '';
      assert.match(code, /^\d{8}$/);
      assert.deepEqual(lock.codes(), [{ code, from: visit.start, until: visit.end }]);
      await refused(showCode(visit), 409, 'too_early');

      await wait({ minutes: 20 });
      lock.faults.set(DOOR, 'refuse');
      await tapThrough(rig, DOOR, visit);
      await wait(PAST_DEADLINE);
      await see(visit.unlock, { state: 'failed' });
      lock.faults.clear();
      const shown = await showCode(visit);
      assert.deepEqual(
        [shown.code, Date.parse(shown.valid_from), Date.parse(shown.valid_until)],
        [code, visit.start, visit.end],
      );

      assert.ok(!(await lock.type('13572468')), 'The door opened.');
      await rig.settle();
      assertHas(await visit.order(), { entered_at: null });
      assert.ok(await lock.type(code), 'The code does not work.');
      await eventually(async () => assert.ok((await visit.order()).entered_at, 'The guest has not entered.'));

      const logs = JSON.stringify([
        await rig.messages(),
        await rig.commands(),
        await site.list(`orders/${visit.id}/journal`),
      ]);
      for (const secret of [code, '13572468'])
        assert.ok(!`${logs}${site.server.output()}`.includes(secret), `${secret} was logged.`);
      await visit.act('finish');
      await eventually(() => assert.deepEqual(lock.codes(), []));
    });

    await scenario('it follows an extension, and is withdrawn when the time is up', async (rig) => {
      const visit = await rig.book(DOOR);
      await seeCodeReady(visit);
      const { code } = await showCode(visit);
      await visit.act('extend', { minutes: 30 });
      await visit.pay();
      await eventually(() =>
        assert.deepEqual(rig.emulator.codes(), [{ code, from: visit.start, until: visit.end + 30 * MINUTE }]),
      );
      await rig.settle();
      await wait({ minutes: 90 });
      await eventually(() => assert.deepEqual(rig.emulator.codes(), []));
    });

    await scenario('it is not shown until the lock has it, and is sent until then', async (rig) => {
      rig.emulator.faults.set(DOOR, 'refuse');
      const visit = await rig.book(DOOR);
      await rig.settle();
      assertHas(await visit.order(), { keypad_doors: [] });
      await refused(showCode(visit), 409, 'no_keypad_code');
      rig.emulator.faults.clear();
      await soon(site, rig, () => assert.equal(rig.emulator.codes().length, 1));
      await seeCodeReady(visit);
      assert.ok(await rig.emulator.type((await showCode(visit)).code), 'The code does not work.');
    });

    await scenario(
      'a cancelled code is withdrawn, and staff are told for as long as the lock keeps it',
      async (rig) => {
        const [visit, next] = [await rig.book(DOOR, { startsIn: 180 }), await rig.book(DOOR, { startsIn: 300 })];
        for (const each of [visit, next]) await seeCodeReady(each);
        const kept = rig.emulator.codes().filter(({ from }) => from === next.start);
        rig.emulator.faults.set(DOOR, 'refuse');
        await visit.act('cancel');
        const alerted = async () => (await rig.alerts()).includes('code_not_withdrawn');
        await soon(site, rig, async () => assert.ok(await alerted(), 'Staff were not alerted.'));

        rig.emulator.faults.clear();
        await soon(site, rig, () => assert.deepEqual(rig.emulator.codes(), kept));
        await eventually(async () => assert.ok(!(await alerted()), 'The alert is still open.'));
      },
    );
  });
}
