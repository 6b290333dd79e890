import { api, unwrap } from '../../shared/api';

/** The names of the ways to pay at a shop. */
export async function loadProviders(shopId: string): Promise<string[]> {
  const { items } = await unwrap(api.GET('/payment-providers', { params: { query: { shop_id: shopId } } }));
  return items.map(({ name }) => name);
}
