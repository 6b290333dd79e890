import { allPages, api, unwrap, type Schemas } from '../../shared/api';
import { sellsGoods } from '../offerings';

export function loadShelf(id: string): Promise<Schemas['ShelfItem'][]> {
  return allPages((query) => api.GET('/shops/{id}/goods', { params: { path: { id }, query } }));
}

export async function hasShelf(id: string): Promise<boolean> {
  if (!sellsGoods.value) return false;
  const { items } = await unwrap(api.GET('/shops/{id}/goods', { params: { path: { id }, query: { limit: 1 } } }));
  return items.length > 0;
}
