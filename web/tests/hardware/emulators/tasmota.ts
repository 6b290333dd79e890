// A relay that runs Tasmota, with the default full topic.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { Emulator, type Surroundings } from './emulator';
import { MqttLink, type Login } from './mqtt';

const STATES: Record<string, boolean> = { ON: true, '1': true, TRUE: true, OFF: false, '0': false, FALSE: false };
const RESTORE_LAST_STATE = 3;

export class Tasmota extends Emulator {
  readonly link: MqttLink;
  readonly topic: string;
  /** Stored settings, which survive a power cut. */
  readonly settings = { telePeriod: 300, powerOnState: RESTORE_LAST_STATE, pulseTimes: new Map<number, number>() };
  /** A list for a meter with several channels. */
  watts: number | number[] = 0;
  private readonly count: number;

  constructor(t: TestContext, login: Login, surroundings: Surroundings) {
    super(surroundings);
    this.count = Math.max(...this.wiring.doors, ...this.wiring.relays);
    const topic = (this.topic = login.topic ?? login.id);
    this.link = new MqttLink(t, login, {
      qos: 0,
      will: { topic: `tele/${topic}/LWT`, payload: 'Offline' },
      filters: [`cmnd/${topic}/#`, 'cmnd/tasmotas/#', 'cmnd/DVES_83BB10_fb/#'],
      // The firmware says that it is online before it listens.
      beforeSubscribing: () => {
        this.link.publish(`tele/${topic}/LWT`, 'Online', true);
        this.link.publish(`cmnd/${topic}/POWER`, '', false);
      },
      afterSubscribing: () => {
        this.link.publish(`tele/${topic}/INFO1`, { Info1: { Module: 'Generic', Version: '14.4.1(tasmota)' } });
        this.link.publish('tasmota/discovery/A4CF1283BB10/config', { t: topic, ver: 1 }, true);
        this.link.publish(`tele/${topic}/STATE`, this.state());
      },
      receive: (name, payload) => this.execute(name.slice(name.lastIndexOf('/') + 1), payload.trim()),
    });
  }

  plugIn(): Promise<void> {
    return this.link.connect();
  }

  unplug(): Promise<void> {
    this.on.clear();
    return this.link.drop();
  }

  override endPulse(channel: number): void {
    super.endPulse(channel);
    this.showPower(channel);
  }

  /** Somebody presses the relay's button, which is answered just like a command. */
  press(channel: number): void {
    if (!this.on.delete(channel)) this.on.add(channel);
    this.showPower(channel);
  }

  /** What it sends every `TelePeriod`. */
  sendTelemetry(time?: string): void {
    this.link.publish(`tele/${this.topic}/STATE`, this.state(time));
    this.link.publish(`tele/${this.topic}/SENSOR`, this.sensors(time));
  }

  private execute(word: string, value: string): void {
    const [, name = '', digits = ''] = /^(.*?)(\d*)$/.exec(word.toUpperCase()) ?? [];
    const index = digits ? Number(digits) : 1;
    if (name === 'POWER') return this.power(index, value.toUpperCase());
    if (name === 'BACKLOG') {
      for (const [inner = '', ...rest] of value.split(';').map((part) => part.trim().split(' ')))
        this.execute(inner, rest.join(' '));
      return;
    }
    if (this.silent) return;
    const number = (most: number, stored: number) => {
      assert.ok(/^\d*$/.test(value) && Number(value) <= most, 'The value is out of range.');
      return value ? Number(value) : stored;
    };
    const { settings } = this;
    switch (name) {
      case 'PULSETIME': {
        assert.ok(index >= 1 && index <= 32, 'There is no such timer.');
        const time = number(64_900, settings.pulseTimes.get(index) ?? 0);
        settings.pulseTimes.set(index, time);
        return this.result({ [`PulseTime${index}`]: { Set: time, Remaining: time } });
      }
      case 'TELEPERIOD':
        settings.telePeriod = number(3600, settings.telePeriod);
        assert.ok(settings.telePeriod >= 10, 'The value is out of range.');
        return this.result({ TelePeriod: settings.telePeriod });
      case 'POWERONSTATE':
        settings.powerOnState = number(5, settings.powerOnState);
        assert.ok(settings.powerOnState === 0 || this.wiring.doors.length === 0, 'A power cut would open the door.');
        return this.result({ PowerOnState: settings.powerOnState });
      case 'STATE':
        return this.result(this.state());
      case 'STATUS':
        assert.equal(value, '10');
        return this.link.publish(`stat/${this.topic}/STATUS10`, { StatusSNS: this.sensors() });
      default:
        assert.fail('Not every Tasmota has this command.');
    }
  }

  private power(channel: number, value: string): void {
    assert.notEqual(channel, 0, 'POWER0 switches every relay.');
    const on = STATES[value];
    assert.ok(on !== undefined || !value, 'Only an absolute state is safe to repeat.');
    if (channel > this.count) return this.result({ Command: 'Error' });
    const time = this.settings.pulseTimes.get(channel);
    let outcome = this.outcome(channel);
    // A silent device has not stored the pulse time that came first, and does not act either.
    if (on && (this.silent ? this.wiring.doors.includes(channel) : time))
      outcome = this.unlock(channel, time && (time <= 111 ? time * 100 : (time - 100) * 1000));
    else if (on !== undefined) outcome = this.switch(channel, on);
    if (outcome === 'refused') this.result({ Command: 'Error' }, channel);
    if (outcome === 'done') this.showPower(channel);
  }

  private showPower(channel: number): void {
    const [key, state] = this.entry(channel);
    this.result({ [key]: state }, channel);
    this.say(() => this.link.publish(`stat/${this.topic}/${key}`, state), channel);
  }

  private result(body: object, channel?: number): void {
    this.say(() => this.link.publish(`stat/${this.topic}/RESULT`, body), channel);
  }

  private entry(channel: number): [string, string] {
    return [this.count === 1 ? 'POWER' : `POWER${channel}`, this.on.has(channel) ? 'ON' : 'OFF'];
  }

  /** Local, with no offset. A device that nobody has set up is on Central European Time. */
  private time(): string {
    return new Date(this.now() + 3_600_000).toISOString().slice(0, 19);
  }

  private state(Time = this.time()): object {
    const powers = Array.from({ length: this.count }, (_, index) => this.entry(index + 1));
    return { Time, Uptime: '0T00:00:09', Heap: 26, ...Object.fromEntries(powers), Wifi: { AP: 1, RSSI: 76 } };
  }

  private sensors(Time = this.time()): object {
    const ENERGY = { Total: 12.345, Yesterday: 1.2, Today: 0.4, Period: 3, Power: this.watts, Voltage: 221 };
    return { Time, ENERGY };
  }
}

/** A Tasmota that is connected and listening. */
export async function connectTasmota(t: TestContext, login: Login, surroundings: Surroundings): Promise<Tasmota> {
  const tasmota = new Tasmota(t, login, surroundings);
  await tasmota.plugIn();
  return tasmota;
}
