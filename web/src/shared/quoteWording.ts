// How a price is put into words, the same for the guest who pays it and the owner who sets it.
import type { Schemas } from './api';
import { defineMessages, plural } from './i18n';
import { loanLineName } from './lendingWording';
import { formatPrice } from './money';
import { describeQuantity } from './salesWording';
import { formatDuration, formatTime } from './time';

const t = defineMessages(
  {
    lines: {
      time: '时长费',
      package: '套餐',
      extra: '附加服务',
      overtime: '超时费',
      cancellation_fee: '取消费',
      minimum_charge: '最低消费补差',
      extension: '续时费',
      discount: '优惠',
      damage: '物品损坏赔偿',
      refund: '门店退款',
      waiver: '门店减免',
      topup: '余额充值',
      card: '时长卡',
      goods: '商品',
      call_out: '大件上门费',
    },
    otherLine: '其他费用',
    rates: { first: '起步价', standard: '标准价', band: '时段价', package: '套餐价' },
    hourly: (price: string) => `${price}/小时`,
    tier: (percent: number) => (percent < 100 ? `长时优惠 ${percent / 10} 折` : `长时加价 ×${percent / 100}`),
    holiday: (percent: number) => `节假日 ×${percent / 100}`,
    persons: (count: number) => `${count} 人`,
  },
  {
    lines: {
      time: 'Time',
      package: 'Package',
      extra: 'Extra',
      overtime: 'Overtime',
      cancellation_fee: 'Cancellation fee',
      minimum_charge: 'Top-up to the minimum charge',
      extension: 'Extra time',
      discount: 'Discount',
      damage: 'Damage',
      refund: 'Refund from the shop',
      waiver: 'Waived by the shop',
      topup: 'Wallet top-up',
      card: 'Hour card',
      goods: 'Goods',
      call_out: 'Call-out fee',
    },
    otherLine: 'Other charge',
    rates: { first: 'Starting price', standard: 'Standard rate', band: 'Time-of-day rate', package: 'Package price' },
    hourly: (price) => `${price}/h`,
    tier: (percent) => (percent < 100 ? `${100 - percent}% off for a long stay` : `long stay ×${percent / 100}`),
    holiday: (percent) => `holiday ×${percent / 100}`,
    persons: (count) => plural(count, 'person', 'people'),
  },
);

/** "¥40/h" */
export function formatHourly(minor: number): string {
  return t.hourly(formatPrice(minor));
}

/** "Time · 2 h", "Oolong × 2", or the name that the owner gave a package or an extra. */
export function describeLine(line: Schemas['Line']): string {
  if (line.kind === 'fine' || line.kind === 'compensation') return loanLineName(line.kind);
  const kinds: Partial<Record<string, string>> = t.lines;
  const name = line.name || (kinds[line.kind] ?? t.otherLine);
  if (line.quantity) return describeQuantity({ name, quantity: line.quantity });
  // A discount's name does not say how many minutes of a card or coupon it took.
  const showsLength = !line.name || line.kind === 'discount';
  return line.minutes && showsLength ? `${name} · ${formatDuration(line.minutes)}` : name;
}

/** One stretch of a quote: `when` is "18:00–20:00", `rate` is "Standard rate ¥40/h · holiday ×1.5". */
export function describeSegment(segment: Schemas['Segment'], zone: string): { when: string; rate: string } {
  const names: Partial<Record<string, string>> = t.rates;
  const price = segment.price == null ? formatHourly(segment.hourly ?? 0) : formatPrice(segment.price);
  const parts = [`${names[segment.rate] ?? t.rates.standard} ${price}`];
  if (segment.tier_percent !== 100) parts.push(t.tier(segment.tier_percent));
  if (segment.holiday_percent !== 100) parts.push(t.holiday(segment.holiday_percent));
  if (segment.persons > 1) parts.push(`× ${t.persons(segment.persons)}`);
  return { when: `${formatTime(segment.start, zone)}–${formatTime(segment.end, zone)}`, rate: parts.join(' · ') };
}
