import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Clock } from '../support/business';
import { eventually } from '../support/eventually';
import { Line } from './emulators/line';
import { ModbusBoard } from './emulators/modbus';
import { startChild } from '../support/child';
import { temporaryFolder } from '../support/folder';
import { DOOR, lockBoard, modbus, rig, startBridge, WIRING } from './support/models';
import { openSite, see } from './support/site';
import { driverSuite, enter, seePower } from './support/suite';

const DAY = 86_400_000;

/** The bridge judges deadlines by the real clock, so the sandbox is a morning or two ahead of it. */
function comingMorning(): Clock {
  const clock = new Clock();
  clock.millis += Math.ceil((Date.now() - clock.millis) / DAY + 1) * DAY;
  return clock;
}

test('boards behind the bridge', async (t) => {
  const site = await openSite(t, { clock: comingMorning() });
  const bridged = { bridged: true };
  for (const model of [
    modbus({ framing: 'tcp' }, bridged),
    modbus({ framing: 'rtu' }, bridged),
    lockBoard({}, bridged),
  ])
    await driverSuite(t, site, model);

  await t.test('its flags say how the board is wired', async (t) => {
    const rig = await lockBoard({ unit: 3, inverted: true, echoes: true }, bridged).install(t, site);
    await enter(rig);
    await see(rig.output(DOOR), { open: true });
    rig.emulator.endPulse(DOOR);
    await see(rig.output(DOOR), { open: false });
  });

  await t.test('a serial port is RTU, and a bridge that starts anew has the power driven again', async (t) => {
    const line = new Line(t);
    const board = new ModbusBoard(line, { wiring: WIRING, now: site.clock.now }, { framing: 'rtu', unit: 10 });
    await board.plugIn();
    const port = join(temporaryFolder(t), 'tty');
    // The terminal is left as it comes, so a bridge that did not make it raw would have unit 10 taken for a new line.
    const socat = startChild(t, 'socat', [`PTY,link=${port},ignoreeof`, `TCP:${line.port.address},nodelay`]);
    await eventually(() => assert.ok(existsSync(port), socat.output()));

    const device = await site.addDevice(t, { driver: 'wuren', wiring: WIRING });
    const flags = `--driver modbus --baud 9600 --channels 4 --unit 10 --door-inputs --pulse-ms 1300`.split(' ');
    const start = () => startBridge(t, device.login, ['--port', port, ...flags]);
    const bridge = start();
    await eventually(async () => assert.ok((await device.view()).online, bridge.output()));
    const installed = rig(site, device, board);
    await enter(installed);
    assert.equal(board.pulseMs, 1300);
    await seePower(installed, true);
    await see(device.output(DOOR), { open: true });

    assert.equal(await bridge.stop('SIGTERM'), 0);
    board.on.clear();
    start();
    await seePower(installed, true);
    // Its sequence numbers must have risen across the restart for this to count.
    await see(device.output(DOOR), { open: false });
    assert.equal(board.opened(DOOR), 1);
    assert.ok(!bridge.output().includes(device.login.secret), 'The secret was logged.');
  });

  await site.check();
});
