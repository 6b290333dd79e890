// A Shelly of the second generation, with RPC over MQTT and both kinds of notification. Its switches count from 0.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { conform, flag, text, whole } from '../../mocks/shape';
import { Emulator, type Surroundings } from './emulator';
import { MqttLink, type Login } from './mqtt';

const DEVICE_ID = 'shellypro4pm-f008d1d8b8b8';

interface Request {
  id: number | string;
  src: string;
  method: string;
  params?: unknown;
}

const REQUEST = {
  'jsonrpc?': '2.0',
  id: (id: unknown) => whole(id) || typeof id === 'string',
  src: text(100),
  method: /^\w+\.\w+$/,
  'params?': (params: unknown) => typeof params === 'object',
};
const seconds = (value: unknown) => typeof value === 'number' && value > 0;

export class Shelly extends Emulator {
  readonly link: MqttLink;
  readonly topic: string;
  private readonly watts = new Map<number, number>();
  private readonly channels: number[];

  constructor(t: TestContext, login: Login, surroundings: Surroundings) {
    super(surroundings);
    this.channels = [...this.wiring.doors, ...this.wiring.relays];
    const topic = (this.topic = login.topic ?? login.id);
    this.link = new MqttLink(t, login, {
      qos: 1,
      will: { topic: `${topic}/online`, payload: 'false' },
      filters: [`${topic}/rpc`, `${topic}/command`, 'shellies/command'],
      afterSubscribing: () => {
        this.link.publish(`${topic}/online`, 'true', true);
        this.link.publish('shellies/announce', { id: DEVICE_ID, gen: 2 }, false);
        this.notify({ mqtt: { connected: true } });
      },
      receive: (name, payload) => {
        assert.equal(name, `${topic}/rpc`);
        this.call(conform<Request>(JSON.parse(payload), REQUEST));
      },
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
    this.changed(channel, 'timer');
  }

  press(channel: number): void {
    if (!this.on.delete(channel)) this.on.add(channel);
    this.changed(channel, 'button');
  }

  override report(channel: number, output: boolean): void {
    this.notify({ [`switch:${channel - 1}`]: { id: channel - 1, output, source: 'button' } }, channel);
  }

  /** A notification has only what changed. */
  draw(channel: number, apower: number): void {
    this.watts.set(channel, apower);
    this.notify({ [`switch:${channel - 1}`]: { id: channel - 1, apower } });
  }

  private call({ id, src, method, params }: Request): void {
    assert.ok(src.startsWith(`${this.topic}/`), 'The device may not publish its reply there.');
    const reply = (body: object, channel?: number) =>
      this.say(() => this.link.publish(`${src}/rpc`, { id, src: DEVICE_ID, dst: src, ...body }), channel);
    const missing = (index: number) =>
      reply({ error: { code: -105, message: `Argument 'id', value ${index} not found!` } });

    if (method === 'Switch.Set') {
      const set = conform<{ id: number; on: boolean; toggle_after?: number }>(params, {
        id: whole,
        on: flag,
        'toggle_after?': seconds,
      });
      const channel = set.id + 1;
      if (!this.channels.includes(channel)) return missing(set.id);
      assert.ok(set.on || !set.toggle_after, 'The timer would switch it on, for good.');
      const was_on = this.on.has(channel);
      const outcome = set.toggle_after ? this.unlock(channel, set.toggle_after * 1000) : this.switch(channel, set.on);
      if (outcome === 'refused') reply({ error: { code: -109, message: 'Precondition failed: Overpower' } }, channel);
      if (outcome !== 'done') return;
      reply({ result: { was_on } }, channel);
      if (was_on !== set.on) this.changed(channel, 'MQTT');
    } else if (method === 'Switch.GetStatus') {
      const index = conform<{ id: number }>(params, { id: whole }).id;
      if (this.outcome(index + 1) === 'ignored') return;
      if (!this.channels.includes(index + 1)) return missing(index);
      reply({ result: this.status(index + 1) });
    } else {
      assert.equal(method, 'Shelly.GetStatus', 'Only an absolute state is safe to repeat.');
      // The server polls by real time, which must not give away a channel whose words a test holds back.
      const speaking = this.channels.filter((channel) => (this.faults.get(channel) ?? 'refuse') === 'refuse');
      const switches = speaking.map((channel) => [`switch:${channel - 1}`, this.status(channel)]);
      if (!this.silent)
        reply({ result: { sys: { uptime: 9 }, 'input:0': { id: 0, state: false }, ...Object.fromEntries(switches) } });
    }
  }

  private changed(channel: number, source: string): void {
    const [component, status] = [`switch:${channel - 1}`, this.status(channel, source)];
    this.notify({ [component]: { id: status.id, output: status.output, source } }, channel);
    const held = this.faults.get(channel) === 'hold' ? channel : undefined;
    // It has no time of its own, so a copy could never be told from news, and `recall` leaves it out.
    this.say(() => this.link.publish(`${this.topic}/status/${component}`, status), held);
  }

  private notify(params: object, channel?: number): void {
    const frame = { src: DEVICE_ID, dst: `${this.topic}/events`, method: 'NotifyStatus' };
    const body = { ...frame, params: { ts: this.stamp() / 1000, ...params } };
    this.say(() => this.link.publish(`${this.topic}/events/rpc`, body), channel);
  }

  private status(channel: number, source = 'init') {
    const meter = { apower: this.watts.get(channel) ?? 0, voltage: 221.3, aenergy: { total: 12_345.6 } };
    return { id: channel - 1, source, output: this.on.has(channel), ...meter };
  }
}
