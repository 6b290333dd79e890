import { api, unwrap, type Schemas } from '../../shared/api';
import { rememberContact } from './contact';

export async function loadShop(id: string): Promise<Schemas['Shop']> {
  const shop = await unwrap(api.GET('/shops/{id}', { params: { path: { id } } }));
  rememberContact(shop);
  return shop;
}
