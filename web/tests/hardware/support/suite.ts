// The cases that every driver passes. `models.ts` says why a protocol is spared one.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { eventually } from '../../support/eventually';
import { DOOR, OTHER_DOOR, POWER, type Model, type MqttEmulator, type Rig } from './models';
import { assertHas, see, type Site, type Visit } from './site';

const TRIES = 3;
export const RETRY = { seconds: 5 };
export const PAST_DEADLINE = { seconds: 31 };

/** A guest books the room behind a door, taps, and gets in. */
export async function enter(rig: Rig, channel = DOOR): Promise<Visit> {
  const visit = await rig.book(channel);
  await visit.tap();
  await see(visit.unlock, { state: 'opened' });
  return visit;
}

/** A guest taps, and the unlock reaches the device. */
export async function tapThrough(rig: Rig, channel = DOOR, visit?: Visit): Promise<Visit> {
  const [guest, before] = [visit ?? (await rig.book(channel)), rig.emulator.asked(channel)];
  await guest.tap();
  await eventually(() => assert.ok(rig.emulator.asked(channel) > before, 'The unlock has not arrived.'));
  return guest;
}

export async function seePower(rig: Rig, on: boolean): Promise<void> {
  await eventually(() => assert.equal(rig.emulator.on.has(POWER), on, 'The relay has not moved.'));
  await see(rig.output(POWER), { on, wanted_on: on });
}

export function driverSuite(parent: TestContext, site: Site, model: Model): Promise<void> {
  const { wait } = site;
  const hasPower = model.wiring.relays.length > 0;

  /** Lets every try of the first door's unlock arrive, and then its deadline pass. */
  async function useUpTries(rig: Rig, afterEach: () => Promise<void> = async () => {}): Promise<void> {
    for (let attempts = 1; attempts <= TRIES; attempts++) {
      await see(rig.command(DOOR, 'open'), { attempts });
      await eventually(() => assert.equal(rig.emulator.asked(DOOR), attempts));
      await afterEach();
      await wait(RETRY);
    }
    await wait(PAST_DEADLINE);
  }

  async function seeLockedOut(rig: Rig, visit: Visit): Promise<void> {
    await see(visit.order, { locked_out: true, entered_at: null, unlock: { door: 'room', state: 'failed' } });
    assert.ok((await rig.alerts()).includes('unlock_failed'), 'Staff were not alerted.');
    assert.deepEqual([rig.emulator.opened(DOOR), rig.emulator.on.has(POWER)], [0, false]);
  }

  return parent.test(model.name, async (t) => {
    const scenario = (name: string, run: (rig: Rig) => Promise<void>) =>
      t.test(name, async (t) => run(await model.install(t, site)));

    await scenario('confirmed: one tap is one pulse, and the power follows the visit', async (rig) => {
      const { emulator } = rig;
      const visit = await enter(rig);
      assertHas(await rig.command(DOOR, 'open')(), { state: 'confirmed', attempts: 1, error: null });
      assert.equal(emulator.pulseMs, model.setsPulse ? 3000 : undefined);
      assert.ok((await visit.order()).entered_at, 'The guest has not entered.');
      emulator.endPulse(DOOR);
      if (hasPower) await seePower(rig, true);
      await wait(PAST_DEADLINE);
      await visit.act('finish');
      if (hasPower) await seePower(rig, false);

      await rig.selfTest();
      await rig.settle();
      assert.deepEqual([emulator.asked(DOOR), emulator.asked(OTHER_DOOR), [...emulator.on]], [1, 0, []]);
      assertHas(await rig.view(), { online: true });
      assert.deepEqual(await rig.alerts(), []);
    });

    await scenario('refused: it is tried three times, and then the guest and staff are told', async (rig) => {
      rig.emulator.faults.set(DOOR, 'refuse');
      const visit = await tapThrough(rig);
      const unlock = rig.command(DOOR, 'open');
      await useUpTries(rig, async () => {
        if (model.refuses) await eventually(async () => assert.ok((await unlock())?.error, 'No reason is recorded.'));
        await rig.settle();
      });
      await seeLockedOut(rig, visit);
      assertHas(await unlock(), { state: model.refuses ? 'failed' : 'unknown', attempts: TRIES });

      rig.emulator.faults.clear();
      // The broker hangs up on a device that leaves an unlock unanswered.
      if (model.mqtt && !model.refuses) await replug(rig);
      await visit.tap();
      await see(visit.unlock, { state: 'opened' });
      await eventually(async () => assert.deepEqual(await rig.alerts(), []));
    });

    if (hasPower)
      await scenario('refused: power is driven until the relay obeys', async (rig) => {
        await see(rig.output(POWER), { wanted_on: false });
        rig.emulator.faults.set(POWER, 'refuse');
        await enter(rig);
        await see(rig.command(POWER, 'power_on'), { attempts: 1 });
        await rig.settle();
        assert.notEqual((await rig.output(POWER)())?.on, true);
        assert.notEqual((await rig.command(POWER, 'power_on')())?.state, 'confirmed');
        rig.emulator.faults.clear();
        await wait(RETRY);
        await seePower(rig, true);
      });

    await scenario('silent: the outcome is unknown, and nothing is sent once it speaks again', async (rig) => {
      const { emulator } = rig;
      emulator.silent = true;
      const visit = await tapThrough(rig);
      await useUpTries(rig);
      await seeLockedOut(rig, visit);
      // The bridge speaks for its board, and an ack has no word for "unknown".
      const states = model.bridged ? /^(unknown|failed)$/ : /^unknown$/;
      assert.match((await rig.command(DOOR, 'open')())?.state ?? '', states);

      const asked = emulator.asked(DOOR);
      emulator.silent = false;
      if (model.mqtt) await replug(rig);
      await wait(RETRY);
      await rig.settle();
      assert.deepEqual([emulator.asked(DOOR), emulator.opened(DOOR)], [asked, 0]);
    });

    await scenario('duplicated: two of every message are one entry, and confirm nothing else', async (rig) => {
      const { emulator } = rig;
      emulator.copies = 2;
      const visit = await enter(rig);
      if (model.reports === 'open') emulator.report?.(DOOR, true);
      if (hasPower) await seePower(rig, true);
      await rig.settle();
      const journal = (await site.list<{ event: string }>(`orders/${visit.id}/journal`)).map(({ event }) => event);
      assert.deepEqual(journal, [...new Set(journal)]);
      assertHas(await rig.command(DOOR, 'open')(), { state: 'confirmed', attempts: 1 });
      assert.equal(emulator.opened(DOOR), 1);

      // Where answers have ids, a copy of the old one can even arrive as the next unlock does.
      const copy = model.namesCommands ? emulator.recall(DOOR) : undefined;
      emulator.endPulse(DOOR);
      await rig.settle();
      await wait({ minutes: 2 });
      emulator.onUnlock = (channel) => channel === DOOR && copy?.();
      emulator.faults.set(DOOR, 'refuse');
      await tapThrough(rig, DOOR, visit);
      await rig.settle();
      await wait(PAST_DEADLINE);
      await see(visit.unlock, { state: 'failed' });
    });

    if (!model.oneAtATime)
      await scenario(
        'out of order: an answer that a later command has overtaken confirms only its own',
        async (rig) => {
          const { emulator } = rig;
          emulator.faults.set(DOOR, 'hold').set(OTHER_DOOR, 'refuse');
          emulator.onUnlock = (channel) => channel === OTHER_DOOR && emulator.release();
          const first = await tapThrough(rig);
          const second = await tapThrough(rig, OTHER_DOOR);
          // A line has given up on the first by then.
          if (!model.polled) await see(first.unlock, { state: 'opened' });
          await rig.settle();
          await wait(PAST_DEADLINE);
          await see(second.order, { entered_at: null, unlock: { door: 'room', state: 'failed' } });
          assert.deepEqual([emulator.opened(DOOR), emulator.opened(OTHER_DOOR)], [1, 0]);
        },
      );

    if (!model.polled)
      await scenario('out of order: an answer still confirms after the guest was told of a failure', async (rig) => {
        const link = (rig.emulator as Partial<MqttEmulator>).link;
        const connections = link?.connections ?? 0;
        rig.emulator.faults.set(DOOR, 'hold');
        const visit = await tapThrough(rig);
        await wait(PAST_DEADLINE);
        await see(visit.unlock, { state: 'failed' });
        if (link) await link.reconnected(site.mosquitto || model.name === 'wuren' ? 0 : connections);
        rig.emulator.release();
        await see(rig.command(DOOR, 'open'), { state: 'confirmed' });
        await eventually(async () => assert.ok((await visit.order()).entered_at, 'The guest has not entered.'));
      });

    const field = model.reports;
    if (field)
      await scenario('out of order: an older report does not roll a channel back', async (rig) => {
        const { emulator } = rig;
        const channel = field === 'on' ? POWER : DOOR;
        emulator.report?.(channel, false);
        await rig.settle();
        emulator.faults.set(channel, 'hold');
        for (const value of [true, false]) {
          await wait({ seconds: 2 });
          emulator.report?.(channel, value);
        }
        emulator.release({ reversed: true });
        // Otherwise the server would put a wrong state right by driving the relay.
        emulator.faults.set(channel, 'ignore');
        await rig.settle();
        assertHas(await rig.output(channel)(), { [field]: false });

        await wait({ seconds: 2 });
        emulator.report?.(channel, true);
        await see(rig.output(channel), { [field]: true });
      });

    if (model.mqtt)
      await scenario('retained: an old answer confirms no new unlock, and no command is kept', async (rig) => {
        const emulator = rig.emulator as MqttEmulator;
        const visit = await enter(rig);
        await seePower(rig, true);
        await rig.settle();
        // The broker is left with "unlocked" as the door's last word.
        emulator.endPulse(DOOR);
        await rig.settle();
        emulator.link.retains = true;
        await tapThrough(rig, DOOR, visit);
        await see(visit.unlock, { state: 'opened' });
        emulator.link.retains = false;
        emulator.endPulse(DOOR);
        await rig.settle();

        emulator.faults.set(DOOR, 'ignore');
        await tapThrough(rig, DOOR, visit);
        await site.resubscribe();
        await replug(rig);
        await rig.settle();
        assertHas(await visit.unlock(), { state: 'opening' });
        assert.equal(emulator.opened(DOOR), 2);
      });

    await scenario(
      'reconnecting: an unlock waits until its deadline and no longer, and power comes back',
      async (rig) => {
        const { emulator } = rig;
        const visit = await rig.book(DOOR);
        await emulator.unplug();
        await visit.tap();
        await wait(PAST_DEADLINE);
        await see(visit.unlock, { state: 'failed' });
        if (model.bridged)
          await eventually(async () => assert.ok((await rig.command(DOOR, 'open')())?.error, 'No reason is recorded.'));
        await emulator.plugIn();
        await wait(RETRY);
        await rig.settle();
        assert.equal(emulator.asked(DOOR), 0);

        await emulator.unplug();
        await visit.tap();
        await emulator.plugIn();
        await rig.settle();
        await wait(RETRY);
        await see(visit.unlock, { state: 'opened' });
        assert.equal(emulator.opened(DOOR), 1);
        if (!hasPower) return;

        await seePower(rig, true);
        await replug(rig);
        // A board is found out by the next poll, which the self-test brings forward.
        if (model.polled) await rig.selfTest();
        await seePower(rig, true);
        assert.equal(emulator.opened(DOOR), 1);
      },
    );
  });
}

/** A power cut. */
export async function replug({ emulator }: Rig): Promise<void> {
  await emulator.unplug();
  await emulator.plugIn();
}
