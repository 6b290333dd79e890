// What this installation has to offer. One that has nothing yet looks like a place with rooms.
import { computed } from 'vue';
import { site } from '../shared/site';

export const takesVouchers = computed(() => site.value?.offerings.includes('voucher'));

/** Vouchers are a way to pay, and no line of business. */
const offerings = computed(() => site.value?.offerings.filter((offering) => offering !== 'voucher') ?? []);

export const lendsBooks = computed(() => offerings.value.includes('loan'));
export const letsSpaces = computed(() => offerings.value.includes('booking') || offerings.value.length === 0);
export const sellsGoods = computed(() => offerings.value.includes('purchase'));
export const collectsScrap = computed(() => offerings.value.includes('pickup'));

/** What the app calls itself after. Goods and pickups beside spaces or books are a sideline. */
export const trade = computed(() => {
  if (lendsBooks.value) return letsSpaces.value ? 'both' : 'books';
  if (letsSpaces.value) return 'spaces';
  return collectsScrap.value && !sellsGoods.value ? 'pickups' : 'goods';
});
