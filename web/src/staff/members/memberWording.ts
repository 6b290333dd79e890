import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { walletEntryName } from '../../shared/vocabulary';

export const t = defineMessages(
  {
    member: '会员',
    search: '搜索手机号或姓名',
    phone: '手机号',
    joined: '加入时间',
    nightReview: '夜间审核',
    trusted: '信任的会员',
    banned: '已拉黑',
    empty: '还没有会员',
    emptyHint: '顾客第一次用手机号登录后，就会出现在这里。',
    noMatch: '没有找到这位会员',
    balance: '余额',
    cash: '本金',
    bonus: '赠送金',
    statement: '余额明细',
    movement: '事项',
    payout: '回收款等收入',
    noEntries: '还没有余额变动',
    noOrders: '还没有订单',
    coupons: '优惠券',
    cards: '时长卡',
    usable: '可用',
    used: '已使用',
    expired: '已过期',
    expires: (when: string) => `${when} 到期`,
    left: (left: string, all: string) => `剩 ${left}，共 ${all}`,
  },
  {
    member: 'Member',
    search: 'Phone number or name',
    phone: 'Phone',
    joined: 'Joined',
    nightReview: 'Night review',
    trusted: 'Trusted',
    banned: 'Banned',
    empty: 'No members yet',
    emptyHint: 'Guests appear here when they first sign in with their phone number.',
    noMatch: 'No member matches',
    balance: 'Balance',
    cash: 'Cash',
    bonus: 'Bonus',
    statement: 'Statement',
    movement: 'What',
    payout: 'Payout',
    noEntries: 'The balance has never changed',
    noOrders: 'No orders yet',
    coupons: 'Coupons',
    cards: 'Hour cards',
    usable: 'Usable',
    used: 'Used',
    expired: 'Expired',
    expires: (when) => `Until ${when}`,
    left: (left, all) => `${left} left of ${all}`,
  },
);

/** The shared name of a payout speaks to the member. */
export const entryName = (kind: string): string => (kind === 'payout' ? t.payout : walletEntryName(kind));

/** "+¥20.00" or "-¥20.00", and nothing for no change. */
export function signed(amount: number): string {
  return amount === 0 ? '' : `${amount > 0 ? '+' : ''}${formatMoney(amount)}`;
}
