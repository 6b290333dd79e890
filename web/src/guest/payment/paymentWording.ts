import { defineMessages } from '../../shared/i18n';

/** What more than one part of paying says. */
export const paymentWords = defineMessages(
  {
    freezes: (amount: string) => `${amount} 只是先冻结，不会马上扣款。结束后按实际费用扣款，其余自动解冻。`,
    check: '我已支付',
    notYet: '暂时还没收到付款。如果已经付过，请不要重复支付，到账后这里会自动更新。',
  },
  {
    freezes: (amount) => `${amount} is frozen, not charged. Afterwards we take what you owe and release the rest.`,
    check: 'I have paid',
    notYet: 'No payment has reached us yet. If you have paid, do not pay again: this page will update by itself.',
  },
);
