// What a guest reads about time and money on more than one screen, in the same words.
import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration } from '../../shared/time';

const t = defineMessages(
  {
    noOvertime: '到点自动结束并断电，不收超时费。',
    overtime: (price: string) => `离开时请点「结束使用」，否则超时按 ${price}/分钟计费。`,
    grace: (minutes: number) => `超时 ${minutes} 分钟内免费，超过则从到点时算起。`,
    chargeUsed: '提前结束按实际用时重新计费，多付的退回。',
    chargeBooked: '提前结束，剩余时间不退费。',
    roundedUp: (length: string) => `按最低时长和计费单位，以 ${length}计费`,
    minimum: (length: string) => `最低按 ${length}收费。`,
    unit: (length: string) => `计费单位为 ${length}。`,
    refunding: (amount: string) => `${amount} 正在原路退回。`,
    refunded: (amount: string) => `${amount} 已原路退回。`,
    released: (amount: string) => `冻结的 ${amount} 已解冻，没有扣款。`,
  },
  {
    noOvertime: 'Your visit ends on time by itself and the power goes off. There is no overtime.',
    overtime: (price) => `Tap “Finish” when you leave, or overtime runs at ${price} a minute.`,
    grace: (minutes) => ` Up to ${plural(minutes, 'minute')} over is free; beyond that, every minute counts.`,
    chargeUsed: 'If you finish early, we reprice the time you used and refund the difference.',
    chargeBooked: 'If you finish early, unused time is not refunded.',
    roundedUp: (length) => `Billed as ${length}, because of the minimum length or the billing step`,
    minimum: (length) => `You pay for at least ${length}. `,
    unit: (length) => `Time is rounded up to the next ${length}.`,
    refunding: (amount) => `${amount} is on its way back to you.`,
    refunded: (amount) => `${amount} has been refunded the way you paid.`,
    released: (amount) => `${amount} was released without being charged. `,
  },
);

interface Terms {
  overtime_per_minute?: number;
  grace_minutes?: number;
  early_finish?: string;
}

export function describeOvertime({ overtime_per_minute: price, grace_minutes: grace }: Terms): string {
  if (!price) return t.noOvertime;
  return t.overtime(formatPrice(price)) + (grace ? t.grace(grace) : '');
}

/** How a plan turns the time used into the time billed. Empty if they are the same. */
export function describeRounding({ minimum_minutes = 0, first, unit_minutes = 1 }: Schemas['PlanTerms']): string {
  const minimum = Math.max(minimum_minutes, first?.minutes ?? 0);
  return (
    (minimum > unit_minutes ? t.minimum(formatDuration(minimum)) : '') +
    (unit_minutes > 1 ? t.unit(formatDuration(unit_minutes)) : '')
  );
}

/** Why the bill is for longer than `minutes`, if it is. */
export function explainRounding(lines: Schemas['Line'][], minutes: number): string | undefined {
  const billed = lines.find(({ kind }) => kind === 'time')?.minutes ?? 0;
  return billed > minutes ? t.roundedUp(formatDuration(billed)) : undefined;
}

export function describeRefund({ refunding, refunded, released }: Schemas['Order']): string | undefined {
  if (refunding) return t.refunding(formatPrice(refunding));
  if (!refunded) return undefined;
  const sentBack = refunded - released;
  return (released ? t.released(formatPrice(released)) : '') + (sentBack ? t.refunded(formatPrice(sentBack)) : '');
}

export function describeEarlyFinish(terms: Terms): string {
  return terms.early_finish === 'charge_used' ? t.chargeUsed : t.chargeBooked;
}
