import { allPages, api, at, unwrap, type Schemas } from '../../shared/api';
import { rememberContact } from './contact';

export async function loadShop(id: string): Promise<Schemas['Shop']> {
  const shop = await unwrap(api.GET('/shops/{id}', at(id)));
  rememberContact(shop);
  return shop;
}

/** Oldest first. */
export async function loadShops(): Promise<Schemas['Shop'][]> {
  return (await allPages((query) => api.GET('/shops', { params: { query } }))).reverse();
}

const SHOPS_AT_A_TIME = 30;

/** A page of a chain's shops. Within it the oldest comes first. */
export async function loadSomeShops(cursor?: string) {
  const { items, next } = await unwrap(api.GET('/shops', { params: { query: { cursor, limit: SHOPS_AT_A_TIME } } }));
  return { items: items.reverse(), next };
}

/** In the order in which the owner added them: table 1 before table 2. */
export async function loadSpaces(id: string): Promise<Schemas['Space'][]> {
  return (await allPages((query) => api.GET('/shops/{id}/spaces', { params: { path: { id }, query } }))).reverse();
}
