// How coupons and hour cards are put into words, the same for the guest who holds one and the owner who offers it.
import type { Schemas } from './api';
import { defineMessages, plural } from './i18n';
import { formatPrice } from './money';
import { formatDate, formatDuration } from './time';
import { dayName, joinNames, kindName } from './vocabulary';

const t = defineMessages(
  {
    amountOff: (amount: string) => `减 ${amount}`,
    percentOff: (percent: number) => (percent === 100 ? '全免' : `${(100 - percent) / 10} 折`),
    freeTime: (length: string) => `免 ${length}`,
    freePackage: '套餐免费',
    packageOnly: '限指定套餐',
    minimum: (amount: string) => `满 ${amount} 可用`,
    cap: (amount: string) => `最多减 ${amount}`,
    shops: (count: number) => `${count} 家指定门店`,
    from: (date: string) => `${date}起`,
    until: (date: string) => `至 ${date}`,
    unlimited: '所有门店通用',
  },
  {
    amountOff: (amount) => `${amount} off`,
    percentOff: (percent) => `${percent}% off`,
    freeTime: (length) => `${length} free`,
    freePackage: 'Free package',
    packageOnly: 'For one package',
    minimum: (amount) => `On ${amount} or more`,
    cap: (amount) => `Up to ${amount}`,
    shops: (count) => plural(count, 'selected shop'),
    from: (date) => `from ${date}`,
    until: (date) => `until ${date}`,
    unlimited: 'Good in every shop',
  },
);

/** `value` is "¥20 off", and `condition` is "On ¥100 or more". */
export function describeBenefit(benefit: Schemas['Benefit']): { value: string; condition?: string } {
  switch (benefit.type) {
    case 'amount_off':
      return {
        value: t.amountOff(formatPrice(benefit.amount)),
        condition: benefit.minimum ? t.minimum(formatPrice(benefit.minimum)) : undefined,
      };
    case 'percent_off':
      return {
        value: t.percentOff(benefit.percent),
        condition: benefit.cap ? t.cap(formatPrice(benefit.cap)) : undefined,
      };
    case 'free_minutes':
      return { value: t.freeTime(formatDuration(benefit.minutes)) };
    case 'package':
      return { value: t.freePackage, condition: t.packageOnly };
  }
}

/** "Hill House · Tea room · Workdays · until 30 Nov 2026". Shops are counted if none of them is among `shops`. */
export function describeLimits(limits: Schemas['Limits'], shops: { id: string; name: string }[]): string {
  const { shop_ids, space_kinds, days, from, until } = limits;
  const inFull = (date: string) => formatDate(date, { dateStyle: 'medium' });
  const shopNames = shops.filter(({ id }) => shop_ids?.includes(id)).map(({ name }) => name);
  const parts = [
    shop_ids && (joinNames(shopNames) || t.shops(shop_ids.length)),
    space_kinds && joinNames(space_kinds.map(kindName)),
    days && joinNames(days.map(dayName)),
    from && t.from(inFull(from)),
    until && t.until(inFull(until)),
  ];
  return parts.filter(Boolean).join(' · ') || t.unlimited;
}
