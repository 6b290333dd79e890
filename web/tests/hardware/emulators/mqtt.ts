// A device's connection to a broker, which it makes again by itself as firmware does.
import assert from 'node:assert/strict';
import type { Socket } from 'node:net';
import type { TestContext } from 'node:test';
import mqtt, { type IClientOptions, type MqttClient } from 'mqtt';
import { eventually } from '../../support/eventually';
import { watchProtocol } from './emulator';

/** What an installer copies from the console. */
export interface Login {
  url: string;
  id: string;
  secret: string;
  /** The id by default. */
  topic?: string;
  /** For instance a certificate authority, or a session that persists. */
  options?: IClientOptions;
}

interface Firmware {
  qos: 0 | 1;
  will?: { topic: string; payload: string };
  /** The first must be granted. The rest are those that the firmware asks for whether or not it may. */
  filters: string[];
  beforeSubscribing?(): void;
  afterSubscribing?(): void;
  /** Where the firmware hears its own messages, this tells commands from those. */
  isCommand?(topic: string): boolean;
  receive(topic: string, payload: string): void;
}

export function clientOptions({ id, secret, options }: Login): IClientOptions {
  return { clientId: id, username: id, password: secret, protocolVersion: 4, reconnectPeriod: 0, ...options };
}

/** Resolves with whether the broker granted the filter. */
export function subscribe(client: MqttClient, filter: string, qos: 0 | 1 = 1): Promise<boolean> {
  return new Promise((resolve) => client.subscribe(filter, { qos }, (error) => resolve(!error)));
}

export class MqttLink {
  /** While true, the broker is asked to keep everything that the device says. */
  retains = false;
  /** Subscribing waits for this, as it does on a slow network. */
  subscribesAfter?: Promise<void>;
  connections = 0;
  /** Whether the broker still had its session, the last time that it connected. */
  sessionPresent = false;
  readonly refusedFilters = new Set<string>();
  private client?: MqttClient;
  private subscribed = false;
  private readonly guard;

  constructor(
    t: TestContext,
    private readonly login: Login,
    private readonly firmware: Firmware,
  ) {
    t.after(() => this.drop());
    this.guard = watchProtocol(t);
  }

  async connect(): Promise<void> {
    const { will, isCommand = () => true } = this.firmware;
    const client = mqtt.connect(this.login.url, {
      ...clientOptions(this.login),
      will: will && { ...will, qos: 1, retain: true },
      reconnectPeriod: 100,
      reconnectOnConnackError: true,
      resubscribe: false,
      queueQoSZero: false,
    });
    this.client = client;
    let trouble = '';
    client.on('error', (error) => (trouble = error.message));
    client.on('close', () => client === this.client && (this.subscribed = false));
    client.on('connect', ({ sessionPresent }) => {
      this.connections += 1;
      this.sessionPresent = sessionPresent;
      (client.stream as Socket).setNoDelay();
      void this.greet(client);
    });
    client.on('message', (topic, payload, { retain }) =>
      this.guard(`${topic} ${payload.subarray(0, 200).toString()}`, () => {
        if (!isCommand(topic)) return;
        assert.ok(!retain, 'A retained command fires at every reconnection.');
        this.firmware.receive(topic, payload.toString());
      }),
    );
    await eventually(() => assert.ok(this.subscribed, `It has not connected and subscribed. ${trouble}`));
  }

  /** Waits until it has connected and subscribed more than `times` times. */
  reconnected(times: number): Promise<void> {
    return eventually(() => assert.ok(this.subscribed && this.connections > times, 'It has not reconnected.'));
  }

  /** The broker gets no DISCONNECT, and so publishes the last will. */
  async drop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.subscribed = false;
    await client?.endAsync(true);
  }

  publish(topic: string, payload: string | object, retain = this.retains): void {
    if (!this.client?.connected) return;
    const text = typeof payload === 'string' ? payload : JSON.stringify(payload);
    this.client.publish(topic, text, { qos: this.firmware.qos, retain }, () => undefined);
  }

  private async greet(client: MqttClient): Promise<void> {
    const { filters, qos } = this.firmware;
    this.firmware.beforeSubscribing?.();
    if (this.subscribesAfter) await this.subscribesAfter;
    const granted = await Promise.all(filters.map((filter) => subscribe(client, filter, qos)));
    if (!client.connected) return;
    for (const [index, filter] of filters.entries()) if (!granted[index]) this.refusedFilters.add(filter);
    this.firmware.afterSubscribing?.();
    this.subscribed = granted[0] === true;
  }
}
