// Where, when and for how long a coupon, an hour card or a voucher works.
import type { Schemas } from '../../shared/api';
import { unlessEmpty } from '../form/window';

export type Limited = Pick<Schemas['CouponOffer'], 'limits' | 'valid_days'>;
export type LimitsDraft = ReturnType<typeof toLimitsDraft>;

export function toLimitsDraft(offer?: Limited) {
  return {
    shop_ids: offer?.limits.shop_ids ?? [],
    space_kinds: offer?.limits.space_kinds ?? [],
    days: offer?.limits.days ?? [],
    from: offer?.limits.from ?? undefined,
    until: offer?.limits.until ?? undefined,
    valid_days: offer?.valid_days ?? undefined,
  };
}

export function fromLimitsDraft({ shop_ids, space_kinds, days, from, until, valid_days }: LimitsDraft) {
  const lists = { shop_ids: unlessEmpty(shop_ids), space_kinds: unlessEmpty(space_kinds), days: unlessEmpty(days) };
  return { limits: { ...lists, from, until }, valid_days };
}
