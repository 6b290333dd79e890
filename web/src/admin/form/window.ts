// A stretch of the day on certain days: opening hours, a rate band, or when a package can start.
import type { Schemas } from '../../shared/api';

export interface WindowDraft {
  days: Schemas['Day'][];
  from: string;
  to: string;
}

export function toWindowDraft({ days, from, to }: { [K in keyof WindowDraft]?: WindowDraft[K] | null }): WindowDraft {
  return { days: [...(days ?? [])], from: from ?? '00:00', to: to ?? '00:00' };
}

export function fromWindowDraft({ days, from, to }: WindowDraft): Schemas['Window'] {
  return { days: unlessEmpty(days), from, to };
}

/** The API means "no restriction" by leaving a list out. */
export function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}
