import { api, at, unwrap, type Schemas } from '../../shared/api';

export function loadOrder(id: string): Promise<Schemas['Order']> {
  return unwrap(api.GET('/orders/{id}', at(id)));
}
