// An RS-485 line behind a converter, or a board's own network port.
import type { Socket } from 'node:net';
import type { TestContext } from 'node:test';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Emulator, watchProtocol, type Surroundings } from './emulator';
import { Port } from './port';

const TURNAROUND_MS = 5;

export const hex = (bytes: Buffer): string =>
  bytes
    .toString('hex')
    .toUpperCase()
    .replace(/\B(?=(..)+$)/g, ' ');

export class Line {
  readonly port: Port;
  readonly boards: Board[] = [];
  /** Every request so far, as `8A 01 01 11 9B`. */
  readonly frames: string[] = [];
  /** The adapter hands each request back before the answer. */
  echoes = false;
  /** Answers arrive a byte at a time. */
  dribbles = false;
  /** Requests that were sent while a board was answering, which would garble both. */
  collisions = 0;
  private answering = 0;
  private queue = Promise.resolve();

  constructor(t: TestContext) {
    const guard = watchProtocol(t);
    this.port = new Port(t, (socket) => {
      let bytes = Buffer.alloc(0);
      socket.on('data', (more) => {
        bytes = Buffer.concat([bytes, more]);
        const length = this.boards[0]?.requestLength ?? Infinity;
        for (; bytes.length >= length; bytes = bytes.subarray(length)) {
          const frame = bytes.subarray(0, length);
          this.frames.push(hex(frame));
          if (this.answering) this.collisions += 1;
          if (this.echoes) socket.write(frame);
          for (const board of this.boards) guard(hex(frame), () => board.receive(frame, socket));
        }
      });
    });
  }

  /** A converter passes the line to whoever is connected now, even if somebody else asked. */
  write(bytes: Buffer, asker?: Socket): void {
    this.answering += 1;
    this.queue = this.queue.then(async () => {
      await setTimeout(TURNAROUND_MS);
      const socket = asker?.writable ? asker : [...this.port.sockets].at(-1);
      for (const part of this.dribbles ? [...bytes].map((byte) => Buffer.of(byte)) : [bytes]) {
        await (this.dribbles ? setTimeout(1) : setImmediate());
        if (socket?.writable) socket.write(part);
      }
      this.answering -= 1;
    });
  }
}

export abstract class Board extends Emulator {
  abstract readonly requestLength: number;

  constructor(
    readonly line: Line,
    surroundings: Surroundings,
  ) {
    super(surroundings);
    line.boards.push(this);
  }

  abstract receive(frame: Buffer, asker: Socket): void;

  plugIn(): Promise<void> {
    return this.line.port.open();
  }

  unplug(): Promise<void> {
    this.on.clear();
    return this.line.port.close();
  }
}
