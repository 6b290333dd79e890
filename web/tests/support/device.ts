// A device that speaks the `wuren` protocol over real MQTT, as one on a shop's wall would.
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import mqtt from 'mqtt';
import type { Server } from './server';

interface Command {
  id: string;
  action: string;
  channel: number;
}

export interface Device {
  /** While false, the device stays connected and ignores every command. */
  answers: boolean;
  /** The commands that have arrived for a channel, oldest first. */
  actionsOn(channel: number): string[];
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
  const device: Device = {
    answers: true,
    actionsOn: (channel) => commands.filter((command) => command.channel === channel).map(({ action }) => action),
  };
  const publish = (topic: string, body: object) =>
    client.publish(`wuren/${id}/${topic}`, JSON.stringify(body), { qos: 1 });

  client.on('message', (_topic, payload) => {
    const command = JSON.parse(payload.toString()) as Command;
    commands.push(command);
    if (device.answers) publish('ack', { id: command.id, ok: true });
  });
  await client.subscribeAsync(`wuren/${id}/command`, { qos: 1 });
  const { now } = await server.call<{ now: string }>('GET', '/site');
  publish('event', { id: randomUUID(), seq: 1, type: 'heartbeat', at: now });
  return device;
}
