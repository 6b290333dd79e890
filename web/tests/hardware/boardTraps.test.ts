import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually } from '../support/eventually';
import { freeAddresses } from '../support/ports';
import { Line } from './emulators/line';
import { LockBoard } from './emulators/lockBoard';
import { startChild } from '../support/child';
import { DOOR, lockBoard, modbus, OTHER_DOOR, POWER } from './support/models';
import { assertHas, openSite, see } from './support/site';
import { enter, PAST_DEADLINE, RETRY, seePower, tapThrough } from './support/suite';

const PYTHON = process.env.WUREN_TEST_PYTHON ?? 'python3';

test('the traps of boards', async (t) => {
  const site = await openSite(t);
  const { wait } = site;
  const room = await site.addRoom();

  await t.test('no address that means every output can be configured', async (t) => {
    const line = new Line(t);
    await line.port.open();
    const setup = { address: line.port.address };
    const output = (channel: number, role = 'door') => [{ channel, role, space_ids: [room] }];
    for (const driver of ['modbus', 'lock_board']) {
      for (const channel of [0, 256, 257, 512])
        await site.refusesDevice('channel', { driver, setup, outputs: output(channel) });
      for (const unit of [0, 248, 256]) await site.refusesDevice('unit', { driver, setup: { ...setup, unit } });

      // A cabinet's cells are channels too.
      const device = await site.addDevice(t, { driver, setup, wiring: { doors: [], relays: [] } });
      const cabinet = { shop_id: site.shopId, name: '书柜', cells: 256, device_id: device.id, sensing: 'door' };
      await assert.rejects(site.admin('POST', 'cabinets', cabinet), /answered 422: .*"(cells|device_id)"/);
    }
    await site.refusesDevice('role', { driver: 'lock_board', setup, outputs: output(1, 'power') });
    assert.deepEqual(line.frames, []);
  });

  await t.test('modbus', async (t) => {
    await t.test('its frames are the maker’s, to the byte', async (t) => {
      const door = await modbus({ framing: 'rtu' }).install(t, site, { setup: { pulse_ms: 700 } });
      await enter(door);
      assert.ok(door.emulator.line.frames.includes('01 05 02 00 00 07 8D B0'), 'The maker’s frame was not sent.');
      const relay = await modbus({ framing: 'rtu' }).install(t, site, { wiring: { doors: [], relays: [1] } });
      await see(await relay.test(1), { state: 'confirmed' });
      assert.ok(relay.emulator.line.frames.includes('01 05 00 00 FF 00 8C 3A'), 'The maker’s frame was not sent.');
    });

    await t.test('the last channel stops short of "every relay", and bits are read from the lowest', async (t) => {
      const rig = await modbus({ framing: 'tcp', unit: 247 }).install(t, site, {
        wiring: { doors: [255], relays: [9, 254] },
      });
      await enter(rig, 255);
      for (const channel of [9, 254]) await see(rig.output(channel), { on: true });
      assert.deepEqual(
        [...rig.emulator.on].sort((a, b) => a - b),
        [9, 254, 255],
      );
    });

    await t.test('an echo does not prove that a relay moved', async (t) => {
      const rig = await modbus({ framing: 'tcp' }).install(t, site);
      await see(rig.output(POWER), { on: false });
      rig.emulator.stuck.add(POWER);
      await enter(rig);
      await see(rig.command(POWER, 'power_on'), { attempts: 1 });
      await rig.settle();
      assert.notEqual((await rig.command(POWER, 'power_on')())?.state, 'confirmed');
      assertHas(await rig.output(POWER)(), { on: false, wanted_on: true });
      rig.emulator.stuck.clear();
      await wait(RETRY);
      await seePower(rig, true);
    });

    for (const framing of ['tcp', 'rtu'] as const)
      await t.test(`${framing}: an answer in pieces confirms, and a garbled one does not`, async (t) => {
        const rig = await modbus({ framing }).install(t, site);
        rig.emulator.line.dribbles = true;
        await enter(rig);
        await seePower(rig, true);
        // The relay does not move, or a poll could rightly confirm it.
        rig.emulator.stuck.add(OTHER_DOOR);
        rig.emulator.garbled.add(OTHER_DOOR);
        const visit = await rig.book(OTHER_DOOR);
        await visit.tap();
        await eventually(() => assert.match(rig.emulator.line.frames.join(), /05 02 02 00 1E/));
        await rig.settle();
        assertHas(await visit.unlock(), { state: 'opening' });
      });

    for (const inverted of [false, true])
      await t.test(`a door’s input is ${inverted ? 'off' : 'on'} while it is shut`, async (t) => {
        const rig = await modbus({ framing: 'rtu', inverted }).install(t, site, { setup: { door_inputs: true } });
        await enter(rig);
        await see(rig.output(DOOR), { open: true });
        rig.emulator.endPulse(DOOR);
        await see(rig.output(DOOR), { open: false });
      });

    for (const framing of ['tcp', 'rtu'])
      await t.test(`${framing}: pymodbus understands it, and is understood`, async (t) => {
        const [address = ''] = await freeAddresses(1);
        const script = join(import.meta.dirname, 'support/pymodbus_board.py');
        const board = startChild(t, PYTHON, [script, framing, address.split(':')[1] ?? '']);
        await eventually(() => assert.match(board.output(), /listening/));
        const setup = { address, framing, unit: 7, door_inputs: true };
        const device = await site.addDevice(t, { driver: 'modbus', setup, wiring: { doors: [1, 3], relays: [10] } });

        await see(device.view, { online: true });
        await device.selfTest();
        await see(device.output(1), { open: false });
        await see(device.output(3), { open: true });
        await see(await device.test(10), { action: 'power_on', state: 'confirmed' });
        await see(device.output(10), { on: true });
        await wait({ seconds: 3 });
        await see(device.output(10), { on: false });
        await eventually(() => assert.match(board.output(), /write 5 9 1\n(.*\n)*write 5 9 0\n/));

        // Flash-on is Waveshare's own, so a standard server answers it with an exception.
        const unlock = await device.test(1);
        await eventually(async () => assert.match((await unlock())?.error ?? '', /exception|address|value/i));
        assert.doesNotMatch(board.output(), /write 5 0 1/);
      });
  });

  await t.test('lock_board', async (t) => {
    for (const inverted of [false, true])
      for (const echoes of [false, true])
        await t.test(
          `${inverted ? 'inverted' : 'usual'} contacts, ${echoes ? 'an echoing' : 'a plain'} adapter`,
          async (t) => {
            const rig = await lockBoard({ inverted, echoes }).install(t, site);
            const { emulator } = rig;
            await enter(rig);
            assert.ok(emulator.line.frames.includes('8A 01 01 11 9B'), 'The maker’s frame was not sent.');
            await see(rig.output(DOOR), { open: true });
            emulator.endPulse(DOOR);

            emulator.faults.set(OTHER_DOOR, 'refuse');
            const visit = await tapThrough(rig, OTHER_DOOR);
            await eventually(async () =>
              assert.ok((await rig.command(OTHER_DOOR, 'open')())?.error, 'No reason is recorded.'),
            );
            assertHas(await visit.unlock(), { state: 'opening' });
            await see(rig.output(DOOR), { open: false });
            assert.equal(emulator.asked(DOOR), 1);
          },
        );

    await t.test('an echo from a dead board is not an open door, though it looks just like one', async (t) => {
      const rig = await lockBoard({ inverted: true, echoes: true }).install(t, site);
      rig.emulator.onUnlock = (channel) => (rig.emulator.silent = channel === DOOR);
      const visit = await tapThrough(rig);
      await rig.settle();
      await wait(PAST_DEADLINE);
      await see(visit.order, { entered_at: null, locked_out: true });
    });

    await t.test('events and noise around an answer are split by format, even a byte at a time', async (t) => {
      const rig = await lockBoard({ events: true }).install(t, site);
      const { emulator } = rig;
      emulator.on.add(OTHER_DOOR);
      emulator.around = { before: Buffer.of(0x00, 0x8a, 0xff), after: emulator.event(OTHER_DOOR) };
      const visit = await enter(rig);
      await see(rig.output(OTHER_DOOR), { open: true });

      emulator.line.dribbles = true;
      emulator.on.clear();
      emulator.around = { before: emulator.event(OTHER_DOOR) };
      await tapThrough(rig, DOOR, visit);
      await see(rig.command(DOOR, 'open'), { state: 'confirmed', attempts: 1 });
      await see(rig.output(OTHER_DOOR), { open: false });
    });

    await t.test('a door that is forced just after it was read is heard of by its event', async (t) => {
      const wiring = { doors: [1, 2], relays: [] };
      const board = new LockBoard(new Line(t), { wiring, now: site.clock.now }, { events: true });
      board.onStatus = (lock) => lock === 2 && !board.on.has(1) && board.move(1, true);
      await board.plugIn();
      const device = await site.addDevice(t, {
        driver: 'lock_board',
        wiring,
        setup: { address: board.line.port.address },
      });
      await see(device.output(2), { open: false });
      await see(device.output(1), { open: true });
      const sweeps = board.line.frames.filter((frame) => frame.startsWith('80 01 02'));
      assert.equal(sweeps.length, 1, 'It was only found by the next sweep.');
    });

    await t.test('boards that share a line take turns, and a lock 0x8A or 0x11 is only a number', async (t) => {
      const line = new Line(t);
      const wiring = { doors: [0x11, 0x8a, 255], relays: [] };
      const rigs = [
        await lockBoard().install(t, site, { line, wiring }),
        await lockBoard({ unit: 0x80 }).install(t, site, { line, wiring }),
      ];
      await Promise.all(
        rigs.flatMap((rig) => wiring.doors.map(async (door) => see(await rig.test(door), { state: 'confirmed' }))),
      );
      for (const { emulator } of rigs)
        assert.deepEqual(
          wiring.doors.map((door) => emulator.opened(door)),
          [1, 1, 1],
        );
      assert.equal(line.collisions, 0);
    });

    await t.test('an unlock whose deadline passes while the line is busy is never sent', async (t) => {
      const rig = await lockBoard().install(t, site);
      const visit = await rig.book(OTHER_DOOR);
      rig.emulator.faults.set(DOOR, 'ignore');
      await tapThrough(rig);
      await visit.tap();
      await wait(PAST_DEADLINE);
      // A slow machine may have let the line give up on the first before the clock moved.
      const inTime = rig.emulator.asked(OTHER_DOOR);
      await rig.settle();
      assert.equal(rig.emulator.asked(OTHER_DOOR), inTime);
    });
  });

  await site.check();
});
