import type { Schemas } from '../../shared/api';
import { fromLimitsDraft, toLimitsDraft } from './limitsDraft';

export type CouponDraft = ReturnType<typeof toCouponDraft>;

/** It has room for the numbers of every type of benefit, so that trying another type loses none. */
export function toCouponDraft(offer?: Schemas['CouponOffer']) {
  const benefit = offer?.benefit;
  return {
    name: offer?.name ?? '',
    type: benefit?.type ?? 'amount_off',
    amount: benefit?.type === 'amount_off' ? benefit.amount : undefined,
    minimum: (benefit?.type === 'amount_off' && benefit.minimum) || undefined,
    percent: benefit?.type === 'percent_off' ? benefit.percent : undefined,
    cap: (benefit?.type === 'percent_off' && benefit.cap) || undefined,
    minutes: benefit?.type === 'free_minutes' ? benefit.minutes : undefined,
    package: benefit?.type === 'package' ? benefit.package : '',
    code: offer?.code ?? '',
    stock: offer?.stock ?? undefined,
    ...toLimitsDraft(offer),
  };
}

export function toBenefit({
  type,
  amount = 0,
  minimum = 0,
  percent = 0,
  cap,
  minutes = 0,
  package: code,
}: CouponDraft): Schemas['Benefit'] {
  switch (type) {
    case 'amount_off':
      return { type, amount, minimum };
    case 'percent_off':
      return { type, percent, cap };
    case 'free_minutes':
      return { type, minutes };
    case 'package':
      return { type, package: code };
  }
}

export function toCouponInput(draft: CouponDraft) {
  const { name, code, stock } = draft;
  return { name, benefit: toBenefit(draft), code: code.trim() || undefined, stock, ...fromLimitsDraft(draft) };
}
