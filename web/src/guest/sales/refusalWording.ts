// Why a guest got nothing in a sale, whether the request was refused or its ticket failed later.
import { defineMessages } from '../../shared/i18n';

const t = defineMessages(
  {
    sold_out: { title: '没抢到', text: '剩余数量不够了，没有扣款。' },
    limit_reached: { title: '超过了限购数量', text: '之前的订单，包括待支付的，都算在内。' },
    not_started: { title: '还没开抢', text: '倒计时结束后再点。' },
    ended: { title: '抢购已结束', text: '这次没赶上，没有扣款。' },
    banned: { title: '您的账号暂时无法下单', text: '如有疑问，请联系门店。' },
    unpaid_debt: { title: '请先结清之前的订单', text: '付清后就可以抢购了。' },
    busy: { title: '抢购的人太多了', text: '这次没排上，请稍后再试。' },
    retry: { title: '抱歉，排队中断了', text: '没有下单，也没有扣款。请再抢一次。' },
    ticket_expired: { title: '排队结果已过期', text: '结果只保留 30 分钟。如果抢到了，可以在订单里找到。' },
    other: { title: '没有下单成功', text: '没有扣款，请再试一次。' },
  },
  {
    sold_out: { title: 'Others got there first', text: 'There were not enough left. You were not charged.' },
    limit_reached: { title: 'That is over your limit for this sale', text: 'Earlier orders count, unpaid ones too.' },
    not_started: { title: 'The sale has not started', text: 'Tap again when the countdown ends.' },
    ended: { title: 'The sale ended before your turn', text: 'You were not charged.' },
    banned: { title: 'Your account cannot place orders', text: 'If this is a mistake, please call the shop.' },
    unpaid_debt: { title: 'Settle an earlier order first', text: 'Once it is paid, you can buy.' },
    busy: { title: 'Too many people are buying', text: 'You did not get a place. Please try again in a moment.' },
    retry: {
      title: 'Sorry, we lost your place in the queue',
      text: 'Nothing was ordered or charged. Please try again.',
    },
    ticket_expired: {
      title: 'Your place in the queue has expired',
      text: 'Results are kept for 30 minutes. If you got one, it is among your orders.',
    },
    other: { title: 'Your order did not go through', text: 'You were not charged. Please try again.' },
  },
);

export const isWorded = (code: string): code is keyof typeof t => code in t;

export function describeRefusal(code?: string | null): { title: string; text: string } {
  return code && isWorded(code) ? t[code] : t.other;
}
