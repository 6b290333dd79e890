import { allPages, api, at, unwrap, type Schemas } from '../../shared/api';
import { position } from '../nearby/position';
import { rememberContact } from '../shops/contact';

export type Cabinet = Schemas['CabinetCard'];

/** The nearest first, if the guest's position is known. */
export function loadCabinets(): Promise<Cabinet[]> {
  return allPages((query) => api.GET('/cabinets', { params: { query: { ...query, ...position.value } } }));
}

export async function loadCabinet(id: string): Promise<Cabinet> {
  const cabinet = await unwrap(api.GET('/cabinets/{id}', at(id)));
  rememberContact(cabinet.shop);
  return cabinet;
}
