// Names for the codes and measures of pickups, the same for households, collectors and staff.
import type { Schemas } from './api';
import { defineMessages, locale, plural } from './i18n';
import { formatMoney } from './money';

const t = defineMessages(
  {
    kilograms: (count: string) => `${count} 公斤`,
    perKilogram: (price: string) => `${price}/公斤`,
    unrated: '还没有评价',
    ratings: (mean: string, count: number) => `${mean} 分 · ${count} 条评价`,
    transferStates: {
      pending: '待审核',
      sending: '转账中',
      unsent: '待人工处理',
      succeeded: '已到账',
      rejected: '未通过',
    },
  },
  {
    kilograms: (count) => `${count} kg`,
    perKilogram: (price) => `${price}/kg`,
    unrated: 'No ratings yet',
    ratings: (mean, count) => `${mean} stars · ${plural(count, 'rating')}`,
    transferStates: {
      pending: 'Awaiting approval',
      sending: 'On its way',
      unsent: 'With staff',
      succeeded: 'Paid',
      rejected: 'Declined',
    },
  },
);

/** "12.5 kg" */
export const formatWeight = (grams: number): string =>
  t.kilograms((grams / 1000).toLocaleString(locale.value, { maximumFractionDigits: 3 }));

/** "¥1.20/kg" */
export const formatPerKilogram = (minor: number): string => t.perKilogram(formatMoney(minor));

/** "4.8 stars · 12 ratings" */
export const describeRatings = ({ stars, ratings }: { stars: number; ratings: number }): string =>
  ratings > 0 ? t.ratings((stars / ratings).toFixed(1), ratings) : t.unrated;

export const transferStateName = (state: Schemas['TransferState']): string => t.transferStates[state];
