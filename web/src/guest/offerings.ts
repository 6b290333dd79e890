// Whether this installation lends books, lets spaces, or both. The answers are kept, so that the next start looks right at once.
import { computed } from 'vue';
import { api, unwrap } from '../shared/api';
import { stored } from '../shared/storage';
import { loadCabinets } from './cabinets/loadCabinets';
import { loadShops } from './shops/loadShop';

const MOST_SHOPS_ASKED = 5;

const offered = stored('wuren.offerings');

export const offeringsKnown = computed(() => offered.value !== null);
export const lendsBooks = computed(() => offered.value === 'books' || offered.value === 'both');
export const letsSpaces = computed(() => offered.value !== 'books');

async function hasSpaces(id: string): Promise<boolean> {
  const { items } = await unwrap(api.GET('/shops/{id}/spaces', { params: { path: { id }, query: { limit: 1 } } }));
  return items.length > 0;
}

export async function loadOfferings(): Promise<void> {
  const withCabinets = new Set((await loadCabinets()).map(({ shop_id }) => shop_id));
  if (withCabinets.size === 0) {
    offered.value = 'spaces';
    return;
  }
  // Only a shop can be asked for spaces, and those without a cabinet are the likeliest to have some.
  const shops = (await loadShops()).sort((a, b) => Number(withCabinets.has(a.id)) - Number(withCabinets.has(b.id)));
  const answers = await Promise.all(shops.slice(0, MOST_SHOPS_ASKED).map(({ id }) => hasSpaces(id)));
  offered.value = answers.includes(true) ? 'both' : 'books';
}
