import { api, unwrap, type Schemas } from '../../shared/api';
import { byId } from '../byId';

export function loadOrder(id: string): Promise<Schemas['Order']> {
  return unwrap(api.GET('/orders/{id}', byId(id)));
}
