import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatHourly } from '../../shared/quoteWording';
import { formatDuration } from '../../shared/time';

const t = defineMessages(
  {
    perPerson: (rate: string) => `每人 ${rate}`,
    first: (duration: string, price: string) => `前 ${duration} ${price}`,
    bands: (count: number) => `${count} 个时段价`,
    tiers: '长时优惠',
    holiday: (percent: number) => `节假日 ×${percent / 100}`,
    packages: (count: number) => `${count} 个套餐`,
    overtime: (price: string) => `超时 ${price}/分钟`,
    deposit: (price: string) => `押金 ${price}`,
  },
  {
    perPerson: (rate) => `${rate} per person`,
    first: (duration, price) => `first ${duration} ${price}`,
    bands: (count) => plural(count, 'time-of-day rate'),
    tiers: 'long-stay rates',
    holiday: (percent) => `holidays ×${percent / 100}`,
    packages: (count) => plural(count, 'package'),
    overtime: (price) => `overtime ${price}/min`,
    deposit: (price) => `deposit ${price}`,
  },
);

/** "¥40/h · first 2 h ¥68 · 2 packages" */
export function summarisePlan(plan: Schemas['PlanTerms']): string {
  const rate = formatHourly(plan.hourly);
  const holidayPercent = plan.holiday_percent ?? 100;
  return [
    plan.per === 'person' ? t.perPerson(rate) : rate,
    plan.first && t.first(formatDuration(plan.first.minutes), formatPrice(plan.first.price)),
    plan.bands?.length && t.bands(plan.bands.length),
    plan.tiers?.length && t.tiers,
    holidayPercent !== 100 && t.holiday(holidayPercent),
    plan.packages?.length && t.packages(plan.packages.length),
    plan.overtime_per_minute && t.overtime(formatPrice(plan.overtime_per_minute)),
    plan.deposit && t.deposit(formatPrice(plan.deposit)),
  ]
    .filter(Boolean)
    .join(' · ');
}
