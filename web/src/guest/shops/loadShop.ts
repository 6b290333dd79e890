import { allPages, api, unwrap, type Schemas } from '../../shared/api';
import { byId } from '../byId';
import { rememberContact } from './contact';

export async function loadShop(id: string): Promise<Schemas['Shop']> {
  const shop = await unwrap(api.GET('/shops/{id}', byId(id)));
  rememberContact(shop);
  return shop;
}

/** Oldest first. */
export async function loadShops(): Promise<Schemas['Shop'][]> {
  return (await allPages((query) => api.GET('/shops', { params: { query } }))).reverse();
}

/** In the order in which the owner added them: table 1 before table 2. */
export async function loadSpaces(id: string): Promise<Schemas['Space'][]> {
  return (await allPages((query) => api.GET('/shops/{id}/spaces', { params: { path: { id }, query } }))).reverse();
}
