// What every emulator stands on: outputs that remember what was done to them, and faults on demand.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';

/** What is screwed to the terminals, by channel from 1. It decides what is dangerous. */
export interface Wiring {
  doors: number[];
  relays: number[];
}

export interface Surroundings {
  wiring: Wiring;
  /** The server's time, in milliseconds. */
  now: () => number;
}

/** `hold` acts, and keeps its answer until `release`. `ignore` neither acts nor answers. */
export type Fault = 'refuse' | 'ignore' | 'hold';

export type Outcome = 'done' | 'refused' | 'ignored';

export interface KeypadCode {
  code: string;
  from: number;
  until: number;
}

export interface Keypad {
  /** Those that the lock holds now. */
  codes(): KeypadCode[];
  /** A guest types this. Returns whether the door opened, once the server has been told. */
  type(code: string): Promise<boolean>;
}

/** Returns a guard for handlers. One that throws has seen its protocol broken, which fails the test. */
export function watchProtocol(t: TestContext): (what: string, handle: () => void) => void {
  const violations: string[] = [];
  // A hook that throws skips the later ones, so this one goes last.
  t.after(() => t.after(() => assert.deepEqual(violations, [], 'An emulator saw its protocol broken.')));
  return (what, handle) => {
    try {
      handle();
    } catch (error) {
      violations.push(`${what}: ${String(error)}`);
    }
  };
}

export abstract class Emulator {
  /** While true it stays connected, and neither acts nor answers. */
  silent = false;
  /** How many times it sends each message. */
  copies = 1;
  readonly faults = new Map<number, Fault>();
  /** Called as an unlock arrives, before anything is done about it. */
  onUnlock?: (channel: number) => void;

  /** Relays that are closed, and doors that are unlocked. */
  readonly on = new Set<number>();
  /** The length of the latest pulse. */
  pulseMs?: number;

  protected readonly wiring: Wiring;
  protected readonly now: () => number;
  private readonly unlocks: { channel: number; outcome: Outcome }[] = [];
  private readonly said: { channel?: number; send: () => void }[] = [];
  private held: (() => void)[] = [];
  private latest = 0;

  constructor({ wiring, now }: Surroundings) {
    this.wiring = wiring;
    this.now = now;
  }

  /** Gives it power and a network. */
  abstract plugIn(): Promise<void>;

  /** Takes both away without a goodbye, which drops every relay. */
  abstract unplug(): Promise<void>;

  /** Tells the server, with the device's own time or sequence number, that a door or relay has changed. */
  report?(channel: number, value: boolean): void;

  /** Resolves once the server has answered all that the device has posted. */
  flush?(): Promise<void>;

  /** No timer ends a pulse, so that a test never races one. */
  endPulse(channel: number): void {
    this.on.delete(channel);
  }

  /** How many unlocks of this door have arrived. */
  asked(channel: number): number {
    return this.unlocks.filter((unlock) => unlock.channel === channel).length;
  }

  /** How many times this door was unlocked. */
  opened(channel: number): number {
    return this.unlocks.filter((unlock) => unlock.channel === channel && unlock.outcome === 'done').length;
  }

  /** Sends what was held, and holds no more. */
  release({ reversed = false } = {}): void {
    for (const [channel, fault] of this.faults) if (fault === 'hold') this.faults.delete(channel);
    const held = this.held;
    this.held = [];
    for (const send of reversed ? held.reverse() : held) send();
  }

  /** Returns a way to send again all that it has said about a channel so far. */
  recall(channel: number): () => void {
    const messages = this.said.filter((message) => message.channel === channel);
    assert.ok(messages.length > 0, 'It has said nothing.');
    return () => messages.forEach(({ send }) => send());
  }

  protected say(send: () => void, channel?: number, copies = this.copies): void {
    this.said.push({ channel, send });
    for (let copy = 0; copy < copies; copy++) {
      if (channel && this.faults.get(channel) === 'hold') this.held.push(send);
      else send();
    }
  }

  protected outcome(channel: number): Outcome {
    const fault = this.faults.get(channel);
    if (this.silent || fault === 'ignore') return 'ignored';
    return fault === 'refuse' ? 'refused' : 'done';
  }

  /** An unlock that the device ends by itself. */
  protected unlock(channel: number, pulseMs?: number): Outcome {
    assert.ok(this.wiring.doors.includes(channel), `Channel ${channel} is not a door, and must not be pulsed.`);
    this.onUnlock?.(channel);
    const outcome = this.outcome(channel);
    this.unlocks.push({ channel, outcome });
    if (outcome === 'done') this.on.add(channel);
    this.pulseMs = pulseMs;
    return outcome;
  }

  /** A relay that stays as it is put. */
  protected switch(channel: number, on: boolean): Outcome {
    assert.ok(!on || !this.wiring.doors.includes(channel), `The door on channel ${channel} would stay unlocked.`);
    const outcome = this.outcome(channel);
    if (outcome === 'done') this.on[on ? 'add' : 'delete'](channel);
    return outcome;
  }

  /** The device's own clock, which ticks even while the sandbox's stands still. */
  protected stamp(): number {
    return (this.latest = Math.max(this.latest + 10, this.now()));
  }
}
