// Each driver with its emulator, ready for a guest, and what its protocol can and cannot do.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { eventually } from '../../support/eventually';
import { binary } from '../../support/server';
import type { Emulator, Surroundings, Wiring } from '../emulators/emulator';
import { Line, type Board } from '../emulators/line';
import { LockBoard, type LockBoardOptions } from '../emulators/lockBoard';
import { ModbusBoard, type ModbusOptions } from '../emulators/modbus';
import type { Login, MqttLink } from '../emulators/mqtt';
import { Shelly } from '../emulators/shelly';
import { Tasmota } from '../emulators/tasmota';
import type { TtLock } from '../emulators/ttlock';
import { HttpDevice, WurenDevice } from '../emulators/wuren';
import { Zigbee2Mqtt, zigbeeName } from '../emulators/zigbee2mqtt';
import { startChild, type Child } from '../../support/child';
import { see, type Device, type DeviceOptions, type Site } from './site';

/** The power is the first door's room's. The spare door is for `settle`. */
export const [DOOR, POWER, OTHER_DOOR, SPARE] = [1, 2, 3, 4];
export const WIRING: Wiring = { doors: [DOOR, OTHER_DOOR, SPARE], relays: [POWER] };
export const DOORS_ONLY: Wiring = { ...WIRING, relays: [] };

export type MqttEmulator = Emulator & { link: MqttLink };

export interface Rig<E extends Emulator = Emulator> extends Device {
  emulator: E;
  /** Returns once all that the server and the device had sent each other has been dealt with. */
  settle(): Promise<void>;
}

export interface Options extends Partial<DeviceOptions> {
  login?: Partial<Login>;
}

export interface Model<E extends Emulator = Emulator> {
  name: string;
  wiring: Wiring;
  /** The driver sets the pulse's length. Otherwise the lock has its own. */
  setsPulse?: boolean;
  /** It can say that it will not obey. */
  refuses: boolean;
  /** An answer can be matched to its command, however much else was said meanwhile. */
  namesCommands?: boolean;
  /** The field that it reports with a time or a sequence number. Without one, order cannot be restored. */
  reports?: 'open' | 'on';
  /** It is asked one thing at a time, and says nothing when it comes back. */
  polled?: boolean;
  bridged?: boolean;
  /** Its next command waits for the answer to the last, which so cannot be overtaken. */
  oneAtATime?: boolean;
  /** It connects to a broker, and so can leave retained messages. */
  mqtt?: boolean;
  install(t: TestContext, site: Site, options?: Options): Promise<Rig<E>>;
}

export function rig<E extends Emulator>(site: Site, device: Device, emulator: E): Rig<E> {
  // Both directions keep their order, so a command that has made the round trip proves that nothing is before it.
  async function settle(): Promise<void> {
    await emulator.flush?.();
    if ((await device.output(SPARE)())?.role === 'door') {
      await see(await device.test(SPARE), { state: 'confirmed' });
      emulator.endPulse(SPARE);
    }
    await site.wait();
  }
  return { ...device, emulator, settle };
}

type Traits = Omit<Model, 'name' | 'wiring' | 'install'>;

function overMqtt<E extends MqttEmulator>(
  driver: string,
  Kind: new (t: TestContext, login: Login, surroundings: Surroundings) => E,
  traits: Traits,
  name?: DeviceOptions['name'],
): Model<E> {
  return {
    ...{ name: driver, wiring: WIRING, mqtt: true, ...traits },
    async install(t, site, { login, wiring = WIRING, ...options } = {}) {
      const device = await site.addDevice(t, { driver, wiring, name, ...options });
      const emulator = new Kind(t, { ...device.login, ...login }, { wiring, now: site.clock.now });
      await emulator.plugIn();
      await see(device.view, { online: true });
      const installed = rig(site, device, emulator);
      await installed.settle();
      return installed;
    },
  };
}

// Its answers have no ids, and its time is local and counts whole seconds.
export const TASMOTA = overMqtt('tasmota', Tasmota, { setsPulse: true, refuses: true });
export const SHELLY = overMqtt('shelly', Shelly, {
  setsPulse: true,
  refuses: true,
  namesCommands: true,
  reports: 'on',
});
// It only logs a failure, has no ids, and publishes from one cache, which is never older than it was.
export const ZIGBEE = overMqtt('zigbee2mqtt', Zigbee2Mqtt, { refuses: false }, zigbeeName);
export const WUREN = overMqtt('wuren', WurenDevice, { refuses: true, namesCommands: true, reports: 'open' });
export const MQTT_MODELS: Model<MqttEmulator>[] = [TASMOTA, SHELLY, ZIGBEE, WUREN];

// Over HTTP an answer belongs to its request, and so cannot come again. Events and notices can.
export const HTTP: Model<HttpDevice> = {
  ...{ name: 'http', wiring: WIRING, refuses: true, reports: 'open', oneAtATime: true },
  async install(t, site, { wiring = WIRING, setup } = {}) {
    const emulator = await HttpDevice.start(t, { wiring, now: site.clock.now });
    const device = await site.addDevice(t, { driver: 'http', wiring, setup: { url: emulator.url, ...setup } });
    emulator.account = { url: `${site.server.url}/api/v1/devices/${device.id}`, secret: device.login.secret };
    await emulator.plugIn();
    return rig(site, device, emulator);
  },
};

export const TTLOCK: Model<TtLock> = {
  ...{ name: 'ttlock', wiring: { doors: [DOOR], relays: [] }, refuses: true, reports: 'open', oneAtATime: true },
  async install(t, site, { setup } = {}) {
    const lock = site.cloud.addLock((await site.ttlockAccount()).notice_url ?? '');
    t.after(() => lock.release());
    const options = { driver: 'ttlock', wiring: this.wiring, setup: { lock_id: lock.lockId, ...setup } };
    return rig(site, await site.addDevice(t, options), lock);
  },
};

/** `words` say which board it is, and where. */
export function startBridge(t: TestContext, { url, id, secret }: Login, words: string[]): Child {
  return startChild(t, binary, ['bridge', '--mqtt-url', url, '--device', id, ...words], {
    WUREN_DEVICE_SECRET: secret,
  });
}

const asFlags = (setup: object) =>
  Object.entries(setup).flatMap(([name, value]) => [
    `--${name.replace('_', '-')}`,
    ...(value === true ? [] : [String(value)]),
  ]);

export interface BoardModel<B extends Board> extends Model<B> {
  /** `line` is one that has other boards on it. */
  install(t: TestContext, site: Site, options?: Options & { line?: Line }): Promise<Rig<B>>;
}

interface BoardKind<B extends Board> extends Pick<Model, 'name' | 'wiring' | 'setsPulse' | 'namesCommands'> {
  driver: string;
  setup: object;
  build(line: Line, surroundings: Surroundings): B;
}

// A board has no broker and no clock. A stale frame can still arrive, and only Modbus TCP numbers its frames.
function onLine<B extends Board>({ driver, setup, build, ...traits }: BoardKind<B>, bridged: boolean): BoardModel<B> {
  return {
    ...{ ...traits, refuses: true, polled: true, bridged },
    async install(t, site, { wiring = traits.wiring, line = new Line(t), ...options } = {}) {
      const board = build(line, { wiring, now: site.clock.now });
      await board.plugIn();
      const full = { address: line.port.address, ...setup, ...options.setup };
      const device = await site.addDevice(t, bridged ? { driver: 'wuren', wiring } : { driver, wiring, setup: full });
      if (bridged) {
        const bridge = startBridge(t, device.login, ['--driver', driver, '--channels', '4', ...asFlags(full)]);
        await eventually(async () => assert.ok((await device.view()).online, bridge.output()));
      }
      const installed = rig(site, device, board);
      await installed.settle();
      return installed;
    },
  };
}

export function modbus(options: ModbusOptions, { bridged = false } = {}): BoardModel<ModbusBoard> {
  const build = (line: Line, surroundings: Surroundings) => new ModbusBoard(line, surroundings, options);
  const traits = { wiring: WIRING, setsPulse: true, namesCommands: options.framing === 'tcp' };
  return onLine({ name: `modbus ${options.framing}`, driver: 'modbus', setup: options, build, ...traits }, bridged);
}

export function lockBoard(options: LockBoardOptions & { echoes?: boolean } = {}, { bridged = false } = {}) {
  const { events, echoes = false, ...setup } = options;
  const build = (line: Line, surroundings: Surroundings) =>
    new LockBoard(Object.assign(line, { echoes }), surroundings, { events, ...setup });
  return onLine({ name: 'lock_board', driver: 'lock_board', wiring: DOORS_ONLY, setup, build }, bridged);
}
