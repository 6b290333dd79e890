import { computed, type Ref } from 'vue';
import type { Schemas } from '../../shared/api';
import { storedList } from '../../shared/storage';

const MOST_DRAFTS = 10;

/** A line of the weighing as it is being typed. */
export interface Entry {
  key: string;
  materialId: string;
  kilograms: string;
  photo?: string;
}

const drafts = storedList<{ orderId: string; entries: Entry[] }>('wuren.weighings');

/** Kept in the browser, as a phone that is short of memory reloads the page on coming back from the camera. */
export function draftOf(orderId: string): Ref<Entry[]> {
  return computed({
    get: () => drafts.value.find((draft) => draft.orderId === orderId)?.entries ?? [],
    set(entries) {
      const others = drafts.value.filter((draft) => draft.orderId !== orderId);
      drafts.value = entries.length > 0 ? [{ orderId, entries }, ...others].slice(0, MOST_DRAFTS) : others;
    },
  });
}

/** Digits past the gram are not taken at all, so that nothing is rounded unseen. */
export const keepKilograms = (text: string): string => /^\d{0,4}(\.\d{0,3})?/.exec(text)?.[0] ?? '';

/** The line as the server will price it, once it has a material and a weight. */
export function priced(entry: Entry, prices: Schemas['MaterialPrice'][]): Schemas['WeighedItem'] | undefined {
  const material = prices.find(({ id }) => id === entry.materialId);
  const grams = Math.round(Number(`0${entry.kilograms}`) * 1000);
  if (!material || !grams) return undefined;
  const { id, name, price_per_kg } = material;
  const amount = Math.round((grams * price_per_kg) / 1000);
  return { material_id: id, name, grams, price_per_kg, amount, photo: entry.photo };
}
