// Zigbee2MQTT 2.x, with a lock for each door and a plug for each relay, and `availability` and `last_seen` on.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { conform } from '../../mocks/shape';
import { Emulator, type Surroundings } from './emulator';
import { MqttLink, type Login } from './mqtt';

/** Names can have slashes and spaces. */
export const zigbeeName = (channel: number): string => `二楼/设备 ${channel}`;

export class Zigbee2Mqtt extends Emulator {
  readonly link: MqttLink;
  readonly topic: string;
  /** As it is until the console's settings are copied: it reports what it was asked for as if it were done. */
  optimistic = false;
  lastSeenAs: 'ISO_8601' | 'epoch' = 'ISO_8601';
  private started = false;
  private readonly cache = new Map<number, object>();
  private readonly channels: number[];

  constructor(t: TestContext, login: Login, surroundings: Surroundings) {
    super(surroundings);
    this.channels = [...this.wiring.doors, ...this.wiring.relays];
    const topic = (this.topic = login.topic ?? login.id);
    this.link = new MqttLink(t, login, {
      qos: 0,
      will: { topic: `${topic}/bridge/state`, payload: '{"state":"offline"}' },
      filters: [`${topic}/#`, 'homeassistant/status'],
      // It says that it is online before it listens.
      beforeSubscribing: () => this.link.publish(`${topic}/bridge/state`, { state: 'online' }, true),
      afterSubscribing: () => {
        // The cache is sent at start-up, and not when only the connection was lost.
        if (this.started) return;
        this.started = true;
        for (const channel of this.channels) this.cache.set(channel, { ...this.seen(channel), ...this.state(channel) });
        for (const channel of this.cache.keys()) {
          this.setAvailable(channel, true);
          this.resend(channel);
        }
      },
      isCommand: (name) => /\/(set|get)(\/|$)|\/bridge\/request\//.test(name),
      receive: (name, payload) => this.receive(name.slice(topic.length + 1), payload),
    });
  }

  plugIn(): Promise<void> {
    return this.link.connect();
  }

  unplug(): Promise<void> {
    this.on.clear();
    this.started = false;
    return this.link.drop();
  }

  override endPulse(channel: number): void {
    super.endPulse(channel);
    this.hear(channel, this.state(channel));
  }

  press(channel: number): void {
    if (!this.on.delete(channel)) this.on.add(channel);
    this.hear(channel, this.state(channel));
  }

  /** A Zigbee device reports these fields, and they go out with all that were cached before. */
  hear(channel: number, fields: object): void {
    const time = this.stamp();
    const last_seen = this.lastSeenAs === 'epoch' ? time : new Date(time).toISOString();
    this.cache.set(channel, { ...this.seen(channel), ...fields, last_seen });
    this.resend(channel);
  }

  /** Publishes the cache again, though the device has said nothing. */
  resend(channel: number): void {
    const body = this.seen(channel);
    this.say(() => this.link.publish(`${this.topic}/${zigbeeName(channel)}`, body), channel);
  }

  setAvailable(channel: number, available: boolean): void {
    const state = available ? 'online' : 'offline';
    this.link.publish(`${this.topic}/${zigbeeName(channel)}/availability`, { state }, true);
  }

  private receive(path: string, payload: string): void {
    if (path.startsWith('bridge/')) {
      assert.equal(path, 'bridge/request/health_check', 'The server has no business changing the network.');
      const healthy = { data: { healthy: true }, status: 'ok' };
      if (!this.silent) this.link.publish(`${this.topic}/bridge/response/health_check`, healthy);
      return;
    }
    const [, name, verb] = /^(.+)\/(set|get)$/.exec(path) ?? [];
    const channel = [...this.channels, ...this.cache.keys()].find((each) => zigbeeName(each) === name);
    assert.ok(channel, 'No device has this name.');
    if (verb === 'set') return this.set(channel, JSON.parse(payload));

    assert.deepEqual([...new Set(Object.values(JSON.parse(payload) as object))], ['']);
    // Battery sensors sleep, and answer no `get`.
    if (this.channels.includes(channel) && this.outcome(channel) !== 'ignored') this.hear(channel, this.state(channel));
  }

  private set(channel: number, body: unknown): void {
    const isLock = this.wiring.doors.includes(channel);
    const { state } = conform<{ state: string }>(body, { state: isLock ? 'UNLOCK' : /^(ON|OFF)$/ });
    const outcome = isLock ? this.unlock(channel) : this.switch(channel, state === 'ON');
    if (this.optimistic) {
      this.cache.set(channel, { ...this.seen(channel), state });
      this.resend(channel);
    }
    if (outcome === 'refused') {
      const message = `z2m: Publish 'set' 'state' to '${zigbeeName(channel)}' failed: 'Error: timed out after 10000ms'`;
      this.link.publish(`${this.topic}/bridge/logging`, { level: 'error', message });
    }
    // Many plugs report nothing until they are asked.
    if (outcome === 'done' && isLock) this.hear(channel, this.state(channel));
  }

  private seen(channel: number): object {
    return this.cache.get(channel) ?? { linkquality: 87 };
  }

  private state(channel: number): object {
    const on = this.on.has(channel);
    if (!this.wiring.doors.includes(channel)) return { state: on ? 'ON' : 'OFF' };
    return { state: on ? 'UNLOCK' : 'LOCK', lock_state: on ? 'unlocked' : 'locked' };
  }
}
