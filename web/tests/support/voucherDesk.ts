// What the tests of vouchers ask of the server.
import type { Schemas } from '../../src/shared/api';
import type { Booking, Business, Guest, PACKAGES } from './business';

export const FOUR_HOURS = { package: 'four', minutes: 240 };
/** What the platform pays the shop. */
export const DEAL_PRICE = 9300;

interface Redemption {
  voucher: { id: string; state: string };
  order: Booking;
}

export function voucherDesk({ admin, list }: Business) {
  /** The latest use of this code. */
  const find = async (code: string) => (await list<Schemas['Voucher']>(`vouchers?q=${code}`))[0];
  let deals = 0;
  return {
    find,
    stateOf: async (code: string) => (await find(code))?.state,
    addDeal(platform: string, code: keyof typeof PACKAGES, more: object = {}) {
      const deal = { name: `团购 ${++deals}`, platform, package: code, price: DEAL_PRICE, ...more };
      return admin<{ id: string; name: string }>('POST', 'voucher-deals', deal);
    },
    redeem: (member: Guest, order: { id: string }, code: string) =>
      member.post<Redemption>(`/orders/${order.id}/vouchers`, { code }),
    coupons: async (member: Guest) => (await member.get<{ items: Schemas['Coupon'][] }>('/coupons')).items,
  };
}
