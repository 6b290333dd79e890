// What each driver can do and needs to be told, so that the editor asks for nothing else.
import type { Schemas } from '../../shared/api';

export type Driver = Schemas['DriverKind'];
export type SetupField = keyof Schemas['DeviceSetup'];
type Role = Schemas['OutputRole'];

interface Abilities {
  roles: [Role, ...Role[]];
  mostChannels: number;
  fields: SetupField[];
  /** How it proves who it is. One that only the server calls has no use for a secret. */
  signsIn?: 'mqtt' | 'http';
}

const LOCKS: Abilities['roles'] = ['door', 'street_door'];
const RELAYS: Abilities['roles'] = [...LOCKS, 'power', 'light'];
const SENSING: Abilities['roles'] = [...RELAYS, 'sensor'];
const EVERY_ROLE: Abilities['roles'] = [...RELAYS, 'speaker', 'sensor'];

export const DRIVERS: Record<Driver, Abilities> = {
  tasmota: { roles: SENSING, mostChannels: 32, fields: ['pulse_ms'], signsIn: 'mqtt' },
  shelly: { roles: SENSING, mostChannels: 16, fields: ['pulse_ms'], signsIn: 'mqtt' },
  ttlock: { roles: LOCKS, mostChannels: 1, fields: ['lock_id', 'keypad', 'offline_codes'] },
  zigbee2mqtt: { roles: SENSING, mostChannels: 512, fields: [], signsIn: 'mqtt' },
  modbus: {
    roles: RELAYS,
    mostChannels: 255,
    fields: ['address', 'unit', 'framing', 'pulse_ms', 'door_inputs', 'inverted'],
  },
  lock_board: { roles: LOCKS, mostChannels: 255, fields: ['address', 'unit', 'inverted'] },
  mqtt_speaker: { roles: ['speaker'], mostChannels: 1, fields: ['template', 'format'], signsIn: 'mqtt' },
  http_speaker: { roles: ['speaker'], mostChannels: 1, fields: ['url', 'template', 'format'] },
  wuren: { roles: EVERY_ROLE, mostChannels: 512, fields: ['keypad'], signsIn: 'mqtt' },
  http: { roles: EVERY_ROLE, mostChannels: 512, fields: ['url', 'keypad'], signsIn: 'http' },
};

/** The server calls these, at an address that only an owner may set. */
export const isCalled = (driver: Driver): boolean => DRIVERS[driver].signsIn !== 'mqtt';

export const isDoor = (role: Role): boolean => LOCKS.includes(role);
