// A small library for the lending tests, set up through the API as an owner's script would.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import type { Loan } from '../../src/shared/orders';
import { connectDevice, type Device } from './device';
import { eventually } from './eventually';
import { startServer, type Server } from './server';

export interface Cabinet {
  id: string;
  device: Device;
  /** Waits until the cell has been unlocked once more, and shuts it empty or on a book. */
  shut(cell: number, content: { occupied: boolean; tag?: string }): Promise<void>;
}

export interface Library {
  server: Server;
  ownerToken: string;
  shopId: string;
  /** Twelve cells each. The east one reads tags and holds the first two titles, in cells 1 and 2. */
  east: Cabinet;
  /** It senses only its doors, and holds the third title in cell 1. */
  west: Cabinet;
  titles: Schemas['BookTitle'][];
  /** A loan of a title that the east cabinet holds, picked up now. */
  borrow(token: string, index: number): Promise<Loan>;
}

const TITLES = [
  { title: '红楼梦', author: '曹雪芹', isbn: '7-02-000220-X', price: 5970 },
  { title: '三体', author: '刘慈欣', isbn: '9787536692930', price: 2300 },
  { title: '活着', author: '余华', isbn: '9787506365437' },
];

export const tagOf = (index: number): string => `TAG-${index + 1}`;

export async function openLibrary(t: TestContext): Promise<Library> {
  const server = await startServer(t);
  const ownerToken = await server.run('token');
  const post = <T>(path: string, body?: object, token = ownerToken) => server.call<T>('POST', path, { body, token });
  const shop = { name: '文三路社区书屋', timezone: 'Asia/Shanghai', phone: '0571-8800 1234', address: '文三路 90 号' };
  const { id: shopId } = await post<Schemas['Shop']>('/admin/shops', shop);

  async function cabinet(name: string, sensing: Schemas['Sensing'], lng: number): Promise<Cabinet> {
    const controller = { shop_id: shopId, name: `${name}控制器`, driver: 'wuren' };
    const created = await post<Schemas['Device']>('/admin/devices', controller);
    const body = { shop_id: shopId, name, cells: 12, device_id: created.id, sensing, location: { lat: 30.28, lng } };
    const { id } = await post<Schemas['CabinetGrid']>('/admin/cabinets', body);
    const device = await connectDevice(t, server, created);
    const unlocks = (cell: number) => device.actionsOn(cell).filter((action) => action === 'open').length;
    const seen = new Map<number, number>();
    async function shut(cell: number, content: object): Promise<void> {
      await eventually(() => assert.ok(unlocks(cell) > (seen.get(cell) ?? 0), `cell ${cell} was not unlocked`));
      seen.set(cell, unlocks(cell));
      await device.report('door_opened', { channel: cell });
      await device.report('door_closed', { channel: cell, ...(sensing === 'door' ? {} : content) });
    }
    return { id, device, shut };
  }

  const east = await cabinet('东门书柜', 'tag', 120.14);
  const west = await cabinet('西门书柜', 'door', 120.13);
  const titles: Schemas['BookTitle'][] = [];
  for (const [index, details] of TITLES.entries()) {
    const title = await post<Schemas['BookTitle']>('/admin/titles', details);
    const place = index < 2 ? { cabinet_id: east.id, cell: index + 1 } : { cabinet_id: west.id, cell: 1 };
    await post('/admin/copies', { title_id: title.id, tag: tagOf(index), ...place });
    titles.push(title);
  }

  async function borrow(token: string, index: number): Promise<Loan> {
    const { id, cell } = await post<Loan>('/loans', { title_id: titles[index]?.id, cabinet_id: east.id }, token);
    await post(`/orders/${id}/open`, {}, token);
    await east.shut(Number(cell), { occupied: false });
    return server.call<Loan>('GET', `/orders/${id}`, { token });
  }

  return { server, ownerToken, shopId, east, west, titles, borrow };
}
