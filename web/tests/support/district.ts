// A recycling station with one collector, a household nearby, and a phone for each.
import type { TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import type { Schemas } from '../../src/shared/api';
import { openPage, screenshot, type Language } from './browser';
import { startServer } from './server';
import { GUEST_PHONE, SHOP_PHONE, signInMember } from './teaHouse';

export const COLLECTOR = { name: '王师傅', phone: '13700137000' };
export const ADDRESS = '东华门小区 3 号楼 <b>502</b>';
/** In WGS-84, like the others. */
export const HOME = { lat: 39.915, lng: 116.404 };
export const STATION = { lat: 39.92, lng: 116.41 };

/** So many metres north of the household. */
export const northOfHome = (meters: number) => ({ ...HOME, lat: HOME.lat + meters / 111_195 });

/** Allows the phone's location, and puts it there. */
export async function standAt(page: Page, { lat, lng }: typeof HOME): Promise<void> {
  await page.context().grantPermissions(['geolocation']);
  await page.context().setGeolocation({ latitude: lat, longitude: lng });
}

export async function openDistrict(t: TestContext, language: Language, terms: Schemas['PickupTermsInput'] = {}) {
  const server = await startServer(t);
  const owner = await server.run('token');
  const admin = <T = { id: string }>(method: string, path: string, body?: object) =>
    server.call<T>(method, `/admin/${path}`, { body, token: owner });

  const station = { name: '东城回收站', timezone: 'Asia/Shanghai', phone: SHOP_PHONE, location: STATION };
  const { id: shop_id } = await admin('POST', 'shops', station);
  await admin('PUT', `shops/${shop_id}/pickup-terms`, terms);
  const addMaterial = async (name: string, price_per_kg: number) =>
    (await admin('POST', 'materials', { name, price_per_kg })).id;
  const materials = {
    paper: await addMaterial('纸箱', 120),
    bottles: await addMaterial('塑料瓶', 185),
    copper: await addMaterial('废铜', 4500),
  };
  const enrol = async (who: typeof COLLECTOR) => (await admin('POST', 'collectors', { shop_id, ...who })).id;
  const collectorId = await enrol(COLLECTOR);

  const tokens = {
    member: await signInMember(server, GUEST_PHONE),
    collector: await signInMember(server, COLLECTOR.phone),
  };
  const post = (who: keyof typeof tokens, path: string, body?: object) =>
    server.call<{ id: string }>('POST', path, { body, token: tokens[who] });

  /** A phone that has opened nothing yet, signed in as `who` if that is given. */
  async function openPhone(who?: keyof typeof tokens): Promise<Page> {
    const page = await openPage(t, server, { screen: 'phone', language });
    if (who)
      await page.addInitScript(([key, token]) => localStorage.setItem(key, token), [
        `wuren.${who}-token`,
        tokens[who],
      ] as const);
    return page;
  }

  /** The household asks for a pickup, without its phone. */
  const request = async (address = ADDRESS) => (await post('member', '/pickups', { address, location: HOME })).id;

  /** A pickup that the collector has weighed as so many grams of copper. */
  async function weighed(grams: number, address?: string): Promise<string> {
    const id = await request(address);
    await admin('POST', `orders/${id}/assign`, { collector_id: collectorId });
    await post('collector', `/orders/${id}/weigh`, { items: [{ material_id: materials.copper, grams }] });
    return id;
  }

  const shoot = (page: Page, name: string) => screenshot(page, `pickup-${name}-${language}`, { fullPage: true });
  return { server, admin, post, materials, enrol, openPhone, request, weighed, shoot };
}
