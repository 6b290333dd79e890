import { cabinetRunBy, catalog } from '../../admin/catalog';
import { inService, ofShop } from '../../admin/lists';

/** The doors that goods can be behind: those of a shop that lead to no space and are no cabinet's cells. */
export function spareDoors(shopId: string): { device_id: string; channel: number }[] {
  return inService(ofShop(catalog.devices, shopId)).flatMap(({ id, outputs }) =>
    outputs
      .filter(({ role, space_ids }) => role === 'door' && space_ids.length === 0)
      .filter(({ channel }) => channel > (cabinetRunBy(id)?.cells ?? 0))
      .map(({ channel }) => ({ device_id: id, channel })),
  );
}
