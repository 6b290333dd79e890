// An RS-485 lock board of the 0x8A family. A door springs open when it is unlocked, and stays so until it is shut.
import assert from 'node:assert/strict';
import type { Socket } from 'node:net';
import type { Surroundings } from './emulator';
import { Board, type Line } from './line';

const [OPEN, STATUS, EVENT] = [0x8a, 0x80, 0x82];

export interface LockBoardOptions {
  unit?: number;
  inverted?: boolean;
  /** It says so unasked when a door moves. */
  events?: boolean;
}

const withXor = (...bytes: number[]) =>
  Buffer.of(
    ...bytes,
    bytes.reduce((sum, byte) => sum ^ byte),
  );

export class LockBoard extends Board {
  readonly requestLength = 5;
  /** Bytes that go out with the next answer to an unlock, with no gap. */
  around?: { before?: Buffer; after?: Buffer };
  /** Called as a lock's status is asked for. */
  onStatus?: (lock: number) => void;

  constructor(
    line: Line,
    surroundings: Surroundings,
    private readonly options: LockBoardOptions = {},
  ) {
    super(line, surroundings);
  }

  override endPulse(lock: number): void {
    this.move(lock, false);
  }

  /** A hand or a key moves the door. */
  move(lock: number, open: boolean): void {
    this.on[open ? 'add' : 'delete'](lock);
    const event = this.event(lock);
    if (this.options.events) this.say(() => this.line.write(event));
  }

  event(lock: number): Buffer {
    return this.frame(EVENT, lock);
  }

  receive(frame: Buffer, asker: Socket): void {
    const [head = 0, board = 0, lock = 0, verb = 0] = frame;
    assert.deepEqual(frame, withXor(head, board, lock, verb), 'The checksum is wrong.');
    assert.ok((head === OPEN && verb === 0x11) || (head === STATUS && verb === 0x33), 'The board has no such command.');
    assert.notEqual(lock, 0, head === OPEN ? 'Lock 0 opens every door.' : 'Boards disagree on the order of statuses.');
    if (board !== (this.options.unit ?? 1)) return;

    if (head === STATUS) {
      this.onStatus?.(lock);
      const status = this.frame(STATUS, lock);
      if (!this.silent) this.say(() => this.line.write(status, asker));
    } else if (this.unlock(lock) !== 'ignored') {
      const { before = [], after = [] } = this.around ?? {};
      this.around = undefined;
      const answer = Buffer.of(...before, ...this.frame(OPEN, lock), ...after);
      this.say(() => this.line.write(answer, asker), lock);
    }
  }

  private frame(head: number, lock: number): Buffer {
    const { unit = 1, inverted = false } = this.options;
    return withXor(head, unit, lock, this.on.has(lock) === inverted ? 0x11 : 0x00);
  }
}
