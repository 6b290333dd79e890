// A shop's safeguards as the editor holds them: a row for every kind of space, whether or not it differs.
import type { Schemas } from '../../shared/api';
import { kindOptions } from '../spaces/kinds';

export type Row = Required<Schemas['Safeguards']>;
export type Safeguard = keyof Row;
export interface SafeguardsDraft {
  usual: Row;
  kinds: Record<string, Row>;
  exempt_trusted: boolean;
}

const NONE: Row = { real_name: false, no_minors: false, face_check: false, night_review: false };
export const SAFEGUARDS = Object.keys(NONE) as Safeguard[];
export const FOR_ADULTS = ['mahjong', 'billiards'];

export const isRecommended = (kind: string | undefined, safeguard: Safeguard): boolean =>
  FOR_ADULTS.includes(kind ?? '') && (safeguard === 'real_name' || safeguard === 'no_minors');

/** A new shop starts with what is recommended. */
export function toSafeguardsDraft(saved?: Schemas['ShopSafeguards']): SafeguardsDraft {
  const usual = { ...NONE, ...saved?.usual };
  const own = saved
    ? (saved.kinds ?? [])
    : FOR_ADULTS.map((kind) => ({ kind, safeguards: { real_name: true, no_minors: true } }));
  const kinds = Object.fromEntries([
    ...kindOptions().map(({ value }) => [value, { ...usual }] as const),
    ...own.map(({ kind, safeguards }) => [kind, { ...NONE, ...safeguards }] as const),
  ]);
  return { usual, kinds, exempt_trusted: saved?.exempt_trusted ?? false };
}

export function toSafeguardsInput({ usual, kinds, exempt_trusted }: SafeguardsDraft): Schemas['ShopSafeguards'] {
  const differing = Object.entries(kinds).filter(([, row]) => SAFEGUARDS.some((name) => row[name] !== usual[name]));
  return { usual, kinds: differing.map(([kind, safeguards]) => ({ kind, safeguards })), exempt_trusted };
}

/** An age and a face both need a verified name, so the three follow each other. */
export function choose(row: Row, safeguard: Safeguard, on: boolean): void {
  row[safeguard] = on;
  if (safeguard === 'real_name' && !on) row.no_minors = row.face_check = false;
  row.real_name ||= row.no_minors || row.face_check;
}
