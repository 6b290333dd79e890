// Ways to pick from a list of records, such as those of the catalog.

export function byId<T extends { id: string }>(records: T[], id: string | null | undefined): T | undefined {
  return records.find((record) => record.id === id);
}

export function nameOf(records: { id: string; name: string }[], id: string | null | undefined): string {
  return byId(records, id)?.name ?? '';
}

export function inService<T extends { retired: boolean }>(records: T[]): T[] {
  return records.filter((record) => !record.retired);
}

/** Options for a select: the records in service, and retired ones only if they are already `chosen`. */
export function choices(records: { id: string; name: string; retired?: boolean }[], ...chosen: (string | null)[]) {
  return records
    .filter((record) => !record.retired || chosen.includes(record.id))
    .map((record) => ({ value: record.id, label: record.name }));
}

/** `preferred` if it is in service, or else the first record that is, or else "". */
export function idInService(records: { id: string; retired: boolean }[], preferred?: string): string {
  const usable = inService(records);
  return (byId(usable, preferred) ?? usable[0])?.id ?? '';
}

/** The records of one shop, or all of them for "". */
export function ofShop<T extends { shop_id: string }>(records: T[], shopId: string): T[] {
  return records.filter((record) => !shopId || record.shop_id === shopId);
}
