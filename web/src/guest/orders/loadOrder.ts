import { api, unwrap, type Schemas } from '../../shared/api';

export function loadOrder(id: string): Promise<Schemas['Order']> {
  return unwrap(api.GET('/orders/{id}', { params: { path: { id } } }));
}
