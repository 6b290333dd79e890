// Pictures that stand for faces. The server encodes each afresh, so the mocks tell them apart by their width.
import assert from 'node:assert/strict';
import { crc32, deflateSync } from 'node:zlib';

const WIDTHS = { guest: 200, stranger: 201, guestWithChild: 202, wall: 203 };
const HEIGHT = 200;

export type Face = keyof typeof WIDTHS;

/** Valid numbers of nobody in particular. The minor was born on 1 June 2012. */
export const ADULT = { name: '张三丰', number: '11010519491231002X' };
export const MINOR = { name: '张无忌', number: '110105201206010014' };

function chunk(type: string, data: Buffer): Buffer {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
  return framed;
}

/** A grey PNG. */
export function pictureOf(face: Face): Buffer {
  const header = Buffer.from([0, 0, 0, WIDTHS[face], 0, 0, 0, HEIGHT, 8, 0, 0, 0, 0]);
  const row = Buffer.alloc(WIDTHS[face] + 1, 160).fill(0, 0, 1);
  const pixels = deflateSync(Buffer.concat(Array.from({ length: HEIGHT }, () => row)));
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  return Buffer.concat([signature, chunk('IHDR', header), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))]);
}

export const photoOf = (face: Face): string => pictureOf(face).toString('base64');

export function faceIn(jpeg: Buffer): Face {
  assert.equal(jpeg.readUInt16BE(0), 0xffd8, 'The picture is not a JPEG.');
  let segment = 2;
  while (jpeg.readUInt16BE(segment) !== 0xffc0) segment += 2 + jpeg.readUInt16BE(segment + 2);
  return (Object.keys(WIDTHS) as Face[]).find((face) => WIDTHS[face] === jpeg.readUInt16BE(segment + 7)) ?? 'wall';
}
