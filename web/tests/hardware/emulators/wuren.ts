// Firmware that speaks the `wuren` protocol, over MQTT or as a signed HTTP device.
import assert from 'node:assert/strict';
import { createHmac, randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { json, startMock, type MockRequest, type Reply } from '../../mocks/http';
import { eventually } from '../../support/eventually';
import { Emulator, type Keypad, type KeypadCode, type Outcome, type Surroundings } from './emulator';
import { MqttLink, type Login } from './mqtt';
import { layCable, type Cable } from './port';

interface Command {
  id: string;
  action: string;
  channel: number;
  expires_at: string;
  code_id?: string;
  code?: string;
  valid_from?: string;
  valid_until?: string;
}

abstract class Firmware extends Emulator implements Keypad {
  private readonly acks = new Map<string, object>();
  private readonly stored = new Map<string, KeypadCode & { channel: number }>();
  private seq = 0;

  /** Sends an event, and resolves once the server has committed it. */
  protected abstract send(event: { id: string }): Promise<void>;

  private pending: Promise<void>[] = [];

  override async flush(): Promise<void> {
    await Promise.all(this.pending.splice(0));
  }

  beat(): void {
    this.emit('heartbeat');
  }

  override report(channel: number, open: boolean): void {
    this.emit(open ? 'door_opened' : 'door_closed', { channel }, channel);
  }

  codes(): KeypadCode[] {
    return [...this.stored.values()].map(({ code, from, until }) => ({ code, from, until }));
  }

  async type(typed: string): Promise<boolean> {
    const now = this.now();
    const match = [...this.stored].find(([, { code, from, until }]) => code === typed && from <= now && now < until);
    if (match) this.emit('door_opened', { channel: match[1].channel, code_id: match[0] });
    await this.flush();
    return Boolean(match);
  }

  protected emit(type: string, fields: object = {}, channel?: number): void {
    const event = { id: randomUUID(), seq: ++this.seq, type, at: new Date(this.now()).toISOString(), ...fields };
    this.say(() => {
      const sent = this.send(event);
      // Only a test that flushes cares, and it then gets the error.
      sent.catch(() => undefined);
      this.pending.push(sent);
    }, channel);
  }

  /** Returns the ack, unless the command is ignored. */
  protected execute(command: Command): object | undefined {
    const { id, channel, expires_at } = command;
    assert.ok(id && Number.isInteger(channel) && channel >= 1, 'The command has no id or channel.');
    const left = Date.parse(expires_at) - this.now();
    assert.ok(left >= 0 || command.action !== 'open', 'The unlock came after its deadline.');
    const earlier = this.acks.get(id);
    if (earlier) return this.outcome(channel) === 'ignored' ? undefined : earlier;

    const outcome = this.act(command);
    if (outcome === 'ignored') return undefined;
    if (outcome === 'refused') return { id, ok: false, error: 'jammed' };
    const sensed = { [this.wiring.doors.includes(channel) ? 'open' : 'on']: this.on.has(channel) };
    const ack = { id, ok: true, ...(command.action === 'query' && sensed) };
    this.acks.set(id, ack);
    return ack;
  }

  private act({ action, channel, code_id = '', code = '', valid_from = '', valid_until = '' }: Command): Outcome {
    if (action === 'open') return this.unlock(channel);
    if (action === 'power_on' || action === 'power_off') return this.switch(channel, action === 'power_on');
    const outcome = this.outcome(channel);
    if (action === 'set_code') {
      const [from, until] = [Date.parse(valid_from), Date.parse(valid_until)];
      assert.ok(code_id && /^\d{8}$/.test(code) && from < until, 'The code is badly formed.');
      if (outcome === 'done') this.stored.set(code_id, { channel, code, from, until });
    } else if (action === 'remove_code') {
      assert.ok(code_id, 'No code is named.');
      if (outcome === 'done') this.stored.delete(code_id);
    } else assert.equal(action, 'query');
    return outcome;
  }
}

export class WurenDevice extends Firmware {
  readonly link: MqttLink;
  private readonly prefix: string;
  private readonly receipts = new Set<string>();

  constructor(t: TestContext, login: Login, surroundings: Surroundings) {
    super(surroundings);
    const prefix = (this.prefix = `wuren/${login.id}`);
    this.link = new MqttLink(t, login, {
      qos: 1,
      will: { topic: `${prefix}/status`, payload: 'offline' },
      filters: [`${prefix}/command`, `${prefix}/event_ack`],
      afterSubscribing: () => this.link.publish(`${prefix}/status`, 'online'),
      receive: (topic, payload) => {
        const message = JSON.parse(payload) as Command;
        if (topic === `${prefix}/event_ack`) return void this.receipts.add(message.id);
        const ack = this.execute(message);
        if (ack) this.say(() => this.link.publish(`${prefix}/ack`, ack), message.channel);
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

  protected send(event: { id: string }): Promise<void> {
    this.link.publish(`${this.prefix}/event`, event);
    return eventually(() => assert.ok(this.receipts.has(event.id), 'The event was not acknowledged.'));
  }
}

export class HttpDevice extends Firmware {
  /** Where it posts to, and the secret that it was given. */
  account = { url: '', secret: '' };
  /** What this returns is answered in place of the firmware. */
  intercept?: (command: Command) => Reply | undefined;
  cable!: Cable;
  private readonly nonces = new Set<string>();
  private posts = Promise.resolve();

  static async start(t: TestContext, surroundings: Surroundings): Promise<HttpDevice> {
    const device = new HttpDevice(surroundings);
    device.cable = await layCable(t, (await startMock(t, (request) => device.serve(request))).url);
    return device;
  }

  get url(): string {
    return `${this.cable.url}/commands`;
  }

  async plugIn(): Promise<void> {
    await this.cable.port.open();
    assert.equal(await this.post('polls', { booted: true }), 200);
  }

  unplug(): Promise<void> {
    this.on.clear();
    return this.cable.port.close();
  }

  /** Returns the status of the answer. */
  async post(route: string, message: object, changes: { secret?: string; nonce?: string; skew?: number } = {}) {
    const { secret = this.account.secret, nonce = randomUUID(), skew = 0 } = changes;
    const [timestamp, body] = [String(Math.floor(Date.now() / 1000) + skew), JSON.stringify(message)];
    const headers = {
      'Content-Type': 'application/json',
      'X-Wuren-Timestamp': timestamp,
      'X-Wuren-Nonce': nonce,
      'X-Wuren-Signature': createHmac('sha256', secret).update(`${timestamp}.${nonce}.${body}`).digest('hex'),
    };
    const response = await fetch(`${this.account.url}/${route}`, { method: 'POST', headers, body });
    await response.arrayBuffer();
    return response.status;
  }

  protected send(event: object): Promise<void> {
    return (this.posts = this.posts.then(async () => assert.equal(await this.post('events', event), 200)));
  }

  private async serve({ method, path, headers, body }: MockRequest): Promise<Reply> {
    assert.deepEqual([method, path, headers['content-type']], ['POST', '/commands', 'application/json']);
    const { 'x-wuren-timestamp': timestamp, 'x-wuren-nonce': nonce = '', 'x-wuren-signature': signature } = headers;
    // It is called as soon as it is saved, which can be before it has been given its secret.
    await eventually(() => assert.ok(this.account.secret, 'It has no secret.'));
    assert.equal(
      signature,
      createHmac('sha256', this.account.secret).update(`${timestamp}.${nonce}.${body}`).digest('hex'),
    );
    assert.ok(Math.abs(Number(timestamp) - Date.now() / 1000) < 300, `${timestamp} is not now`);
    assert.ok(nonce && !this.nonces.has(nonce), 'The nonce was used before.');
    this.nonces.add(nonce);

    const command = JSON.parse(body) as Command;
    const reply = this.intercept?.(command);
    if (reply) return reply;
    const ack = this.execute(command);
    // A proxy's time-out stands for silence, which would take 8 real seconds.
    return ack ? new Promise((resolve) => this.say(() => resolve(json(ack)), command.channel)) : { status: 504 };
  }
}
