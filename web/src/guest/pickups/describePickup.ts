import { defineMessages } from '../../shared/i18n';
import type { IconName } from '../../shared/LineIcon.vue';
import { formatMoney } from '../../shared/money';
import type { Pickup } from '../../shared/orders';
import { formatMoment } from '../../shared/time';
import { statusOf, timeOf } from '../orders/status';
import { describeRefund } from '../orders/terms';
import type { Tone } from '../ui/tone';

const t = defineMessages(
  {
    booked: '已预约上门',
    bookedText: (window: string) => `${window}。临近时会为您安排回收员。`,
    looking: '正在找附近的回收员',
    offered: '已通知回收员，等待接单',
    giveUp: (moment: string) => `${moment} 前没人接单，将自动取消。`,
    coming: '回收员已接单',
    weighed: { title: '请核对称重结果', text: '确认后，回收款会转入您的余额。' },
    disputed: { title: '门店正在核实', text: '处理结果会显示在这里。' },
    paid: (amount: string) => `${amount} 已转入余额`,
    paidText: '可以提现，也可以在店里消费。',
    inReview: (amount: string) => `${amount} 等待门店审核`,
    inReviewText: '金额较大，门店审核后会转入您的余额。',
    refused: { title: '回收款未通过审核', text: '如有疑问，请联系门店。' },
    expired: { title: '订单已失效', text: '上门费没有按时支付。' },
    cancelledBy: { household: '已取消上门回收', staff: '门店取消了这次回收', no_collector: '抱歉，没有回收员接单' },
    tryLater: '订单已自动取消，请换个时间再试。',
    nothingCharged: '没有产生任何费用。',
    noPayout: '这一单不支付回收款。',
    space: '',
  },
  {
    booked: 'Your pickup is booked',
    bookedText: (window) => `${window}. We will find a collector shortly before.`,
    looking: 'Looking for a collector nearby',
    offered: 'Waiting for a collector to accept',
    giveUp: (moment) => `If nobody takes it by ${moment}, we cancel it.`,
    coming: 'A collector is coming',
    weighed: { title: 'Check the weighing', text: 'Once you confirm it, the money goes to your wallet.' },
    disputed: { title: 'The shop is looking into it', text: 'Their answer will show here.' },
    paid: (amount) => `${amount} is in your wallet`,
    paidText: 'Withdraw it, or spend it with us.',
    inReview: (amount) => `${amount} awaits approval`,
    inReviewText: 'The shop checks larger payouts before they go to your wallet.',
    refused: { title: 'The payout was refused', text: 'Call the shop if you think that is a mistake.' },
    expired: { title: 'This request expired', text: 'The call-out fee was not paid in time.' },
    cancelledBy: {
      household: 'Pickup cancelled',
      staff: 'The shop cancelled this pickup',
      no_collector: 'Sorry, no collector could come',
    },
    tryLater: 'We have cancelled the pickup. Please try another time.',
    nothingCharged: 'You were not charged.',
    noPayout: 'There is no payout for it.',
    space: ' ',
  },
);

interface Standing {
  icon: IconName;
  tone?: Tone;
  title: string;
  text?: string;
}

function describeWait(order: Pickup): Standing {
  if (order.state === 'created' && order.window_start)
    return { icon: 'clock', tone: 'good', title: t.booked, text: t.bookedText(timeOf(order)) };
  const text = order.give_up_at ? t.giveUp(formatMoment(order.give_up_at, order.shop.timezone)) : undefined;
  return { icon: 'search', tone: 'good', title: order.state === 'created' ? t.looking : t.offered, text };
}

function describePayout({ payout, payout_state }: Pickup): Standing {
  const amount = formatMoney(payout ?? 0);
  if (payout_state === 'refused') return { icon: 'blocked', tone: 'warning', ...t.refused };
  if (payout_state === 'in_review')
    return { icon: 'clock', tone: 'warning', title: t.inReview(amount), text: t.inReviewText };
  return { icon: 'check', tone: 'good', title: t.paid(amount), text: t.paidText };
}

function describeCancellation(order: Pickup): Standing {
  const sentences = [
    order.cancelled_by === 'no_collector' && t.tryLater,
    order.weighed_at && t.noPayout,
    describeRefund(order) ?? t.nothingCharged,
  ];
  const title = t.cancelledBy[order.cancelled_by ?? 'household'];
  return { icon: 'refund', title, text: sentences.filter(Boolean).join(t.space) };
}

/** The heading of a pickup's page. */
export function describePickup(order: Pickup): Standing {
  switch (order.state) {
    case 'created':
    case 'dispatched':
      return describeWait(order);
    case 'accepted':
      return { icon: 'truck', tone: 'good', title: t.coming, text: order.window_start ? timeOf(order) : undefined };
    case 'weighed':
      return { icon: 'scale', tone: 'good', ...t.weighed };
    case 'disputed':
      return { icon: 'clock', tone: 'warning', ...t.disputed };
    case 'finished':
      return describePayout(order);
    case 'cancelled':
      return describeCancellation(order);
    case 'expired':
      return { icon: 'clock', title: t.expired.title, text: describeRefund(order) ?? t.expired.text };
    default:
      return { icon: 'info', title: statusOf(order).text };
  }
}
