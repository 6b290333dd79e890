// The tea house with goods on its shelves, and flash sales.
import type { TestContext } from 'node:test';
import type { Schemas } from '../../src/shared/api';
import type { Language } from './browser';
import { connectDevice } from './device';
import { at, openTeaHouse, OTHER_PHONE, signInMember } from './teaHouse';

export const GOODS = { water: '矿泉水', cake: '桂花糕', tea: '明前龙井 50 克', pot: '紫砂壶' };
export const CUPBOARD_CHANNEL = 1;
export const CUP = '9.9 元抢陶瓷茶杯';

/** Water and cake lie on the shelf, tea is in a locked cupboard, and staff keep the teapot. */
export async function openStore(t: TestContext, language: Language) {
  const house = await openTeaHouse(t, language);
  const { server, shopId: shop_id, create } = house;

  const outputs = [{ channel: CUPBOARD_CHANNEL, role: 'door', space_ids: [] }];
  const login = await create('devices', { shop_id, name: '茶叶柜', driver: 'wuren', outputs });
  const cupboard = await connectDevice(t, server, login);

  async function stock(name: string, category: string, price: number, terms: Partial<Schemas['NewStock']>) {
    const { id } = await create('goods', { name, category, price });
    await create('stocks', { shop_id, goods_id: id, quantity: 20, ...terms });
    return id;
  }
  const behindDoor = { fulfilment: 'door', device_id: login.id, channel: CUPBOARD_CHANNEL } as const;
  const goods = {
    water: await stock(GOODS.water, '饮料零食', 300, {}),
    cake: await stock(GOODS.cake, '饮料零食', 1200, { quantity: 3 }),
    tea: await stock(GOODS.tea, '茶叶茶具', 8800, behindDoor),
    pot: await stock(GOODS.pot, '茶叶茶具', 26000, { fulfilment: 'staff', per_member: 1 }),
  };

  /** Three cups, on sale from 09:00 to 10:00 unless `changes` say otherwise. */
  async function openSale(changes: Partial<Schemas['NewSale']> = {}): Promise<string> {
    const usual = { shop_id, name: CUP, price: 990, stock: 3, starts_at: at('09:00'), ends_at: at('10:00') };
    return (await create('sales', { ...usual, ...changes })).id;
  }

  /** Another member orders, and does not pay. */
  async function rivalOrders(path: string, body: object, phone = OTHER_PHONE): Promise<void> {
    await server.call('POST', path, { body, token: await signInMember(server, phone) });
  }

  return { ...house, cupboard, goods, openSale, rivalOrders };
}
