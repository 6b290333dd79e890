// What staff can do about an order's money.
import { ref } from 'vue';
import { can } from '../../admin/session';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { isCardOrder, isLoan, isPickup, isPurchase } from '../../shared/orders';
import { formatDuration } from '../../shared/time';
import { present, type Action, type FormAction } from '../action';
import { amountField, type Field } from '../field';
import type { StaffOrder } from '../records';

const t = defineMessages(
  {
    amount: '金额',
    atMost: (amount: string) => `最多 ${amount}`,
    refund: {
      label: '退款',
      effect: '原路退回给顾客。线下收的钱需要你当面退还，再来确认。',
      done: '已发起退款',
      reasons: ['设施故障', '卫生问题', '顾客有事来不了'],
    },
    extent: '退多少',
    extents: { part: '部分退款', all: '全额退款' },
    everything: (amount: string) => `退回 ${amount}，订单随即结束，不再收取任何费用。`,
    partNeedsWaiver: '顾客还有欠款。只想退一部分，请先减免欠款。',
    cardEnds: (left: string) => `无论退多少，这张时长卡都会作废。卡里还剩 ${left}。`,
    goodsRefund: {
      reasons: ['商品有问题', '顾客没有拿到', '顾客买错了'],
      part: '部分退款不改变库存，没取的商品顾客仍然可以取。',
      all: '商品会全部加回库存。如果实物没有退回来，请再修正库存。',
      perk: '无论退多少，这笔订单买的优惠券或时长卡都会收回。',
    },
    feeRefund: {
      label: '退上门费',
      reasons: ['回收员来晚了', '不算大件'],
      all: (amount: string) => `退回上门费 ${amount}，回收款不受影响。`,
    },
    cancelPurchase: '订单随即取消，占用的商品会放回库存。',
    cancel: {
      label: '取消订单',
      effect: '订单随即结束，占用的时段会释放，用掉的优惠券和时长卡会退回。',
      done: '订单已取消',
      reasons: ['顾客要求', '订错了'],
    },
    cancelLoan: '预约随即取消，不扣信用分，押金会退回。',
    waive: {
      label: '减免欠款',
      effect: '减免的部分顾客不用再付。',
      done: '已减免',
      reasons: ['不是顾客的责任', '已线下补交', '老顾客'],
    },
    damage: {
      label: '收取赔偿',
      effect: '先从押金里扣，不够的部分由顾客补交。',
      done: '赔偿已计入账单',
      reasons: ['物品损坏', '物品丢失', '需要深度清洁'],
    },
    confirm: {
      label: '确认已退还',
      effect: '请在顾客确实收到这笔钱之后再确认。系统不会再转账。',
      done: '已记为退还',
      reasons: ['已退现金', '已微信转账'],
    },
    retry: { label: '重新退款', done: '已重新发起退款' },
  },
  {
    amount: 'Amount',
    atMost: (amount) => `At most ${amount}`,
    refund: {
      label: 'Refund',
      effect: 'Money goes back the way it came. What was paid in person, you hand back and then confirm.',
      done: 'The refund has been started',
      reasons: ['Something was broken', 'It was not clean', 'The guest could not come'],
    },
    extent: 'How much',
    extents: { part: 'A part', all: 'Everything' },
    everything: (amount) => `${amount} goes back. The order ends, with nothing more to pay.`,
    partNeedsWaiver: 'The guest still owes for this order. To refund only a part, waive that first.',
    cardEnds: (left) => `However much goes back, the hour card ends. It has ${left} left.`,
    goodsRefund: {
      reasons: ['The goods were faulty', 'The guest never got them', 'Bought by mistake'],
      part: 'The stock stays as it is, and the guest can still collect whatever is owed.',
      all: 'All the goods count as in stock again. If they did not come back, correct the count afterwards.',
      perk: 'However much goes back, the coupon or hour card that it bought is taken back.',
    },
    feeRefund: {
      label: 'Refund the fee',
      reasons: ['The collector was late', 'Nothing was bulky'],
      all: (amount) => `The call-out fee of ${amount} goes back. The payout is not affected.`,
    },
    cancelPurchase: 'The order ends, and its goods go back into stock.',
    cancel: {
      label: 'Cancel the order',
      effect: 'The order ends. Its time is released, and any coupon or card minutes go back.',
      done: 'The order is cancelled',
      reasons: ['The guest asked', 'Booked by mistake'],
    },
    cancelLoan: 'The reservation ends at no cost to the member’s credit, and any deposit goes back.',
    waive: {
      label: 'Waive what is due',
      effect: 'The guest no longer has to pay this amount.',
      done: 'Waived',
      reasons: ['Not the guest’s fault', 'Settled in person', 'A regular guest'],
    },
    damage: {
      label: 'Charge for damage',
      effect: 'It comes out of the deposit, and the guest owes whatever that does not cover.',
      done: 'Added to the bill',
      reasons: ['Something was broken', 'Something is missing', 'It needed a deep clean'],
    },
    confirm: {
      label: 'Confirm handed back',
      effect: 'Confirm only once the guest has this money. Wuren will not send it.',
      done: 'Recorded as handed back',
      reasons: ['Handed back in cash', 'Sent by transfer'],
    },
    retry: { label: 'Try the refund again', done: 'The refund is being tried again' },
  },
);

/** An amount with a ceiling, which the server enforces. */
export function limitedAmount(most: number, initial?: number) {
  const amount = ref(initial);
  return { amount, field: () => amountField(t.amount, amount, t.atMost(formatMoney(most))) };
}

function sendRefund(order: StaffOrder, body: { amount?: number; reason: string }) {
  return unwrap(api.POST('/admin/orders/{id}/refund', { ...at(order.id), body }));
}

/** Whether the order has ended with a debt. */
export function isOwedFor(order: StaffOrder): boolean {
  const hasEnded = isLoan(order) ? ['returned', 'lost'].includes(order.loan_state) : order.state === 'settling';
  return hasEnded && order.due > 0;
}

/** What else a refund does. */
function refundHint(order: StaffOrder, inPart: boolean): string | undefined {
  if (isOwedFor(order)) return t.partNeedsWaiver;
  if (isCardOrder(order)) return t.cardEnds(formatDuration(order.minutes_left ?? 0));
  if (!isPurchase(order)) return undefined;
  if (order.items.some(({ fulfilment }) => fulfilment === 'account')) return t.goodsRefund.perk;
  return inPart ? t.goodsRefund.part : t.goodsRefund.all;
}

export function refund(order: StaffOrder): FormAction {
  return {
    ...t.refund,
    label: (isPickup(order) ? t.feeRefund : t.refund).label,
    reasons: (isPurchase(order) ? t.goodsRefund : isPickup(order) ? t.feeRefund : t.refund).reasons,
    form() {
      const owes = isOwedFor(order);
      const extent = ref(owes ? 'all' : 'part');
      const { amount, field } = limitedAmount(order.refundable);
      // Unlike `refundable`, this includes the deposit.
      const held = order.paid - order.refunded - order.refunding;
      const inPart = () => extent.value === 'part';
      const describeAll = isPickup(order) && !order.can_cancel ? t.feeRefund.all : t.everything;
      return {
        fields: () =>
          present<Field>([
            {
              kind: 'choice',
              label: t.extent,
              model: extent,
              options: optionsOf(owes ? { all: t.extents.all } : t.extents),
              hint: refundHint(order, inPart()),
            },
            inPart() && field(),
          ]),
        summary: () => (inPart() ? undefined : describeAll(formatMoney(held))),
        send: (reason) => sendRefund(order, { amount: inPart() ? amount.value : undefined, reason }),
      };
    },
  };
}

/** Refunding everything is also how an order ends for which nothing was paid. */
export function cancel(order: StaffOrder): FormAction {
  const effect = isLoan(order) ? t.cancelLoan : isPurchase(order) ? t.cancelPurchase : t.cancel.effect;
  return { ...t.cancel, effect, form: () => ({ send: (reason) => sendRefund(order, { reason }) }) };
}

export function waive(order: StaffOrder): FormAction {
  return {
    ...t.waive,
    form() {
      const { amount, field } = limitedAmount(order.due, order.due);
      return {
        fields: () => [field()],
        send: (reason) =>
          unwrap(api.POST('/admin/orders/{id}/waive', { ...at(order.id), body: { amount: amount.value, reason } })),
      };
    },
  };
}

export function chargeDamage(order: StaffOrder): FormAction {
  return {
    ...t.damage,
    form() {
      const amount = ref<number>();
      return {
        fields: () => [amountField(t.amount, amount)],
        send(reason) {
          const body = { amount: amount.value ?? 0, reason };
          return unwrap(api.POST('/admin/orders/{id}/damage', { ...at(order.id), body }));
        },
      };
    },
  };
}

/** The ways to complete a refund that did not go through. Money that was paid in person has no provider to ask. */
export function failedRefundActions({ id, amount }: Schemas['Refund'], paidInPerson: boolean): Action[] {
  if (!can('refund')) return [];
  return present<Action>([
    !paidInPerson && { ...t.retry, run: () => unwrap(api.POST('/admin/refunds/{id}/retry', at(id))) },
    {
      ...t.confirm,
      main: paidInPerson,
      subject: formatMoney(amount),
      form: () => ({
        send: (reason) => unwrap(api.POST('/admin/refunds/{id}/confirm', { ...at(id), body: { reason } })),
      }),
    },
  ]);
}
