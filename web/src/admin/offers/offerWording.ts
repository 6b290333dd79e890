import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';

export const t = defineMessages(
  {
    topups: '充值优惠',
    topupsIntro: '会员充值时送的金额。赠送金额单独记账，不能退现。',
    addTopup: '添加充值优惠',
    noTopups: '还没有充值优惠',
    topup: (amount: string, bonus?: string) => (bonus ? `充 ${amount} 送 ${bonus}` : `充 ${amount}`),
    amount: '充值金额',
    bonus: '赠送金额',
    spendable: '到账余额',
    inEffect: '相当于',
    discount: (percent: number) => `${(100 - percent) / 10} 折`,
    topupRetirement: '会员不会再看到这个充值优惠，已经送出的金额不受影响。可以随时恢复。',

    coupons: '优惠券',
    couponsIntro: '顾客输入兑换码领取，也可以在会员页面直接发放。',
    addCoupon: '添加优惠券',
    noCoupons: '还没有优惠券',
    couponExample: '例如：新客立减 20',
    benefit: '优惠',
    benefits: { amount_off: '满减', percent_off: '折扣', free_minutes: '送时长', package: '送套餐' },
    amountOff: '减免金额',
    minimum: '最低消费',
    percentOff: '减免比例',
    cap: '最多减免',
    freeMinutes: '免费时长',
    package: '套餐',
    noPackages: '请先在计费方案里添加套餐。',
    packageGone: '已删除的套餐',
    guestSees: (text: string) => `顾客看到的是：${text}`,
    handingOut: '发放',
    code: '兑换码',
    codeHint: '每人限领一次。不填则只能由员工发放。',
    stock: '发放总量',
    issued: '已发放',
    couponRetirement: '这张券不能再领取或发放，已经领到的仍然可以用。可以随时恢复。',

    cards: '时长卡',
    cardsIntro: '顾客一次买下若干小时，以后分次使用。',
    addCard: '添加时长卡',
    noCards: '还没有时长卡',
    cardExample: '例如：工作日 10 小时卡',
    hours: '总时长',
    hoursUnit: '小时',
    price: '售价',
    perHour: (price: string) => `合每小时 ${price}`,
    cardRetirement: '这张卡不再出售，已经卖出的仍然可以用。可以随时恢复。',

    limits: '使用范围',
    limitsHint: '不填表示不限。',
    kinds: '空间类型',
    allKinds: '全部类型',
    from: '开始日期',
    until: '截止日期',
    validDays: '到手后有效',
    validFor: (days: number) => `到手后 ${days} 天内有效`,
  },
  {
    topups: 'Top-ups',
    topupsIntro: 'A bonus for members who top up. It is kept apart from their cash, and is never paid out.',
    addTopup: 'Add a top-up offer',
    noTopups: 'No top-up offers yet',
    topup: (amount, bonus) => (bonus ? `Top up ${amount}, get ${bonus} more` : `Top up ${amount}`),
    amount: 'The member pays',
    bonus: 'Bonus',
    spendable: 'To spend',
    inEffect: 'In effect',
    discount: (percent) => `${percent}% off`,
    topupRetirement:
      'Members no longer see this offer, and keep any bonus that they have. You can reinstate it at any time.',

    coupons: 'Coupons',
    couponsIntro: 'Guests claim a coupon with its code, or staff give one from the member’s page.',
    addCoupon: 'Add a coupon',
    noCoupons: 'No coupons yet',
    couponExample: 'For example, Welcome gift',
    benefit: 'Benefit',
    benefits: {
      amount_off: 'Amount off',
      percent_off: 'Percent off',
      free_minutes: 'Free time',
      package: 'Free package',
    },
    amountOff: 'Amount taken off',
    minimum: 'Minimum spend',
    percentOff: 'Share taken off',
    cap: 'At most',
    freeMinutes: 'Free minutes',
    package: 'Package',
    noPackages: 'Add a package to a rate plan first.',
    packageGone: 'A package that was removed',
    guestSees: (text) => `Guests read: ${text}`,
    handingOut: 'Handing it out',
    code: 'Code',
    codeHint: 'Each guest can claim it once. Without a code, only staff can give it.',
    stock: 'How many in all',
    issued: 'Handed out',
    couponRetirement:
      'It can no longer be claimed or given. Those handed out still work. You can reinstate it at any time.',

    cards: 'Hour cards',
    cardsIntro: 'A guest buys a number of hours at once, and uses them over several visits.',
    addCard: 'Add an hour card',
    noCards: 'No hour cards yet',
    cardExample: 'For example, Ten weekday hours',
    hours: 'Time on the card',
    hoursUnit: 'hours',
    price: 'Price',
    perHour: (price) => `That is ${price} an hour`,
    cardRetirement: 'It is no longer sold. Those already sold still work. You can reinstate it at any time.',

    limits: 'Where and when it works',
    limitsHint: 'Whatever is left blank is not limited.',
    kinds: 'Kinds of space',
    allKinds: 'Every kind',
    from: 'First day',
    until: 'Last day',
    validDays: 'Once received, valid for',
    validFor: (days) => `Valid for ${plural(days, 'day')} once received`,
  },
);

type Topup = Pick<Schemas['TopupOffer'], 'amount' | 'bonus'>;

/** A top-up offer has no name but its amounts. */
export function describeTopup({ amount, bonus }: Topup): string {
  return t.topup(formatPrice(amount), bonus ? formatPrice(bonus) : undefined);
}

/** The discount that a bonus amounts to. */
export function topupDiscount({ amount, bonus }: Topup): string {
  return bonus ? t.discount(Math.round((100 * bonus) / (amount + bonus))) : '—';
}

export function describeHourly(price: number, minutes: number): string {
  return t.perHour(formatPrice(Math.round((price * 60) / minutes)));
}
