// A device that speaks the `wuren` protocol over real MQTT, as one on a shop's wall would.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import mqtt from 'mqtt';
import { eventually } from './eventually';
import type { Server } from './server';

interface Command {
  id: string;
  action: string;
  channel: number;
  code?: string;
}

export interface Device {
  /** While false, the device stays connected and ignores every command. */
  answers: boolean;
  /** The commands that have arrived for a channel, oldest first. */
  actionsOn(channel: number): string[];
  /** The latest keypad code that it was sent. */
  keypadCode(): string | undefined;
  /** Sends an event under the server's time, and waits until the server has committed it. */
  report(type: string, fields?: object): Promise<void>;
}

export async function connectDevice(
  t: TestContext,
  server: Server,
  { id, secret }: { id: string; secret?: string | null },
): Promise<Device> {
  const login = { clientId: id, username: id, password: secret ?? undefined };
  const client = await mqtt.connectAsync(server.mqttUrl, { ...login, protocolVersion: 4, reconnectPeriod: 0 });
  t.after(() => client.endAsync(true));
  client.on('error', (error) => t.diagnostic(`The device lost its connection: ${error.message}`));

  const commands: Command[] = [];
  const receipts = new Set<string>();
  let seq = 0;
  const publish = (topic: string, body: object) =>
    client.publish(`wuren/${id}/${topic}`, JSON.stringify(body), { qos: 1 });
  const device: Device = {
    answers: true,
    // A jump of the clock counts as silence, which the server follows with queries. They move nothing.
    actionsOn: (channel) =>
      commands.filter((each) => each.channel === channel && each.action !== 'query').map(({ action }) => action),
    keypadCode: () => commands.filter(({ action }) => action === 'set_code').at(-1)?.code,
    async report(type, fields) {
      const { now } = await server.call<{ now: string }>('GET', '/site');
      const event = { id: randomUUID(), seq: ++seq, type, at: now, ...fields };
      publish('event', event);
      await eventually(() => assert.ok(receipts.has(event.id)));
    },
  };

  client.on('message', (topic, payload) => {
    const message = JSON.parse(payload.toString()) as Command;
    if (topic.endsWith('event_ack')) return void receipts.add(message.id);
    commands.push(message);
    if (device.answers) publish('ack', { id: message.id, ok: true });
  });
  await client.subscribeAsync([`wuren/${id}/command`, `wuren/${id}/event_ack`], { qos: 1 });
  await device.report('heartbeat');
  return device;
}
