// A Waveshare relay board, whose coils and inputs count from 0.
import assert from 'node:assert/strict';
import type { Socket } from 'node:net';
import type { Surroundings } from './emulator';
import { Board, type Line } from './line';

const [READ_COILS, READ_INPUTS, WRITE_COIL] = [1, 2, 5];
const [ILLEGAL_ADDRESS, DEVICE_FAULT] = [2, 4];
const FLASH_ON = 0x02;

export interface ModbusOptions {
  framing: 'tcp' | 'rtu';
  unit?: number;
  inverted?: boolean;
}

function withCrc(bytes: Buffer): Buffer {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xa001 : crc >> 1;
  }
  return Buffer.of(...bytes, crc & 0xff, crc >> 8);
}

export class ModbusBoard extends Board {
  readonly requestLength: number;
  /** Relays that echo a write, and do not move. */
  readonly stuck = new Set<number>();
  /** Channels whose answers to a write have a bit flipped by noise. */
  readonly garbled = new Set<number>();
  private readonly count: number;

  constructor(
    line: Line,
    surroundings: Surroundings,
    private readonly options: ModbusOptions,
  ) {
    super(line, surroundings);
    this.requestLength = options.framing === 'tcp' ? 12 : 8;
    this.count = Math.max(8, ...this.wiring.doors, ...this.wiring.relays);
  }

  receive(frame: Buffer, asker: Socket): void {
    const { framing, unit = 1 } = this.options;
    const request = framing === 'tcp' ? frame.subarray(6) : frame.subarray(0, 6);
    if (framing === 'tcp') assert.equal(frame.readUInt32BE(2), 6, 'The protocol or the length is wrong.');
    else assert.deepEqual(frame, withCrc(request), 'The CRC is wrong.');
    assert.notEqual(request[0], 0, 'Unit 0 is every board.');
    if (request[0] !== unit) return;

    const [code, address, value] = [request.readUInt8(1), request.readUInt16BE(2), request.readUInt16BE(4)];
    const isWrite = code === WRITE_COIL;
    const pdu = isWrite ? this.write(address, value, request) : this.read(code, address, value);
    if (!pdu) return;
    const answer =
      framing === 'tcp'
        ? Buffer.of(...frame.subarray(0, 4), 0, pdu.length + 1, unit, ...pdu)
        : withCrc(Buffer.of(unit, ...pdu));
    const channel = isWrite ? (address & 0xff) + 1 : undefined;
    if (channel && this.garbled.has(channel))
      answer.writeUInt8(answer.readUInt8(answer.length - 1) ^ 1, answer.length - 1);
    if (framing === 'tcp') return this.say(() => this.line.write(answer, asker), channel);
    // RTU has no ids, so no master could tell a copy from the next answer unless it came before the next request.
    const copies = Buffer.concat(Array<Buffer>(this.copies).fill(answer));
    this.say(() => this.line.write(copies, asker), channel, 1);
  }

  private write(address: number, value: number, request: Buffer): number[] | undefined {
    const [page, channel] = [address >> 8, (address & 0xff) + 1];
    assert.notEqual(address & 0xff, 0xff, 'This address is every relay.');
    if (page === FLASH_ON) assert.ok(value >= 1 && value <= 0x7fff, 'The time is out of range.');
    else assert.ok(page === 0 && [0, 0xff00].includes(value), 'Only an absolute state is safe to repeat.');
    if (channel > this.count) return [WRITE_COIL | 0x80, ILLEGAL_ADDRESS];
    const echo = [...request.subarray(1)];
    if (this.stuck.has(channel)) return echo;
    const outcome = page === FLASH_ON ? this.unlock(channel, value * 100) : this.switch(channel, value !== 0);
    return { done: echo, refused: [WRITE_COIL | 0x80, DEVICE_FAULT], ignored: undefined }[outcome];
  }

  private read(code: number, first: number, count: number): number[] | undefined {
    assert.ok([READ_COILS, READ_INPUTS].includes(code) && count > 0, 'The board has no such function.');
    if (this.silent) return undefined;
    if (first + count > this.count) return [code | 0x80, ILLEGAL_ADDRESS];
    const bits = Buffer.alloc(Math.ceil(count / 8));
    for (let index = 0; index < count; index++) {
      // A door swings open with its pulse, and its input is on while it is shut.
      const on = this.on.has(first + index + 1);
      const isSet = code === READ_COILS || this.options.inverted ? on : !on;
      if (isSet) bits.writeUInt8(bits.readUInt8(index >> 3) | (1 << (index % 8)), index >> 3);
    }
    return [code, bits.length, ...bits];
  }
}
