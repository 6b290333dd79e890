import { wordFor } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { describeLoanEvent } from '../lending/loanJournal';
import { describePickupEvent, isByCollector } from '../pickups/pickupJournal';
import { t as pickups } from '../pickups/pickupWording';

export const t = defineMessages(
  {
    title: '订单记录',
    hint: '这个订单的每一步：什么时候、由谁、发生了什么。',
    actors: { member: '顾客', staff: '店员', device: '设备', provider: '支付平台', system: '系统' },
    otherEvent: '订单有更新',
    reviewEvents: { expire: '没有人按时审核，时段已释放' },
    streetDoorEvents: { unlock_requested: '请求开大门', unlock_failed: '大门没有打开' },
    prepaymentEvents: {
      created: '提交了订单',
      pay: '已付清，已存入顾客的账户',
      expire: '没有按时付款，订单失效',
      revive: '付款迟到，仍已存入顾客的账户',
      cancel: '订单已取消',
      refund: '已收回，开始退款',
    },
    purchaseEvents: {
      pay: '已付清',
      fulfil: '商品已交付',
      expire: '没有按时付款，商品已放回库存',
      revive: '付款迟到，但商品还有货，订单已恢复',
      cancel: '订单已取消，商品已放回库存',
      refund: '商品已放回库存，开始退款',
      unlock_requested: '请求打开柜门',
      door_opened: '柜门已打开',
      unlock_failed: '柜门没有打开',
    },
    newTotal: (amount: string) => `合计变为 ${amount}`,
    events: {
      created: '提交了预订',
      pay: '已付清，预订生效',
      expire: '没有按时付款，时段已释放',
      revive: '付款迟到，但时段仍空着，预订已恢复',
      cancel: '预订已取消',
      refund: '预订已取消，开始退款',
      start: '开始使用',
      overstay: '到了结束时间，顾客还没有结束',
      finish: '使用结束',
      settle: '账单已结清',
      confirm_refund: '退款全部完成',
      payment_received: '收到付款',
      billed: '算出最终费用',
      refund_requested: '发起退款',
      refund_confirmed: '退款已到账',
      refund_failed: '退款失败',
      freeze_captured: '从冻结的款项中扣款',
      freeze_released: '冻结的款项已解冻',
      freeze_lost: '没能从冻结的款项中扣款',
      voucher_used: '使用了团购券',
      voucher_reversed: '团购券已退回，可以再用',
      voucher_exchanged: '团购券无法退回，已换成同一套餐的优惠券',
      unlock_requested: '请求开门',
      door_opened: '房门已打开',
      street_door_opened: '大门已打开',
      unlock_failed: '门没有打开',
      code_shown: '查看了开门密码',
      code_used: '用密码开了门',
      output_tested: '测试了一路输出',
      entered: '顾客已进场',
      pause: '暂停计时',
      resume: '恢复计时',
      extend: '续时后不再算超时',
      extended: '已续时',
      changed: '已更改时间或空间',
      moved: '已换到其他空间',
      change_held: '续时或改订等待付款',
      change_dropped: '续时或改订没有付款，已作废',
      end_corrected: '更正了结束时间',
      reopen: '账单有改动，重新结算',
      damage_charged: '收取赔偿',
      waived: '减免欠款',
      refund_by_hand: '这笔钱是线下收的，需要当面退还',
      asked_for_refund: '顾客申请退款',
      asked_to_withdraw: '顾客申请退回充值',
      request_approved: '同意了顾客的申请',
      request_rejected: '拒绝了顾客的申请',
      door_shared: '分享了开门链接',
      door_link_withdrawn: '收回了开门链接',
      approve: '夜间审核通过，等待付款',
      review_rejected: '夜间审核未通过',
      face_matched: '人脸核验通过',
      face_mismatch: '人脸不符，门没有打开',
      suspected_minor: '疑似未成年人，门没有打开',
      entry_requested: '请店员确认进门',
      entry_approved: '店员确认可以进门',
      entry_declined: '店员拒绝进门',
      footage_played: '播放了录像',
      footage_downloaded: '下载了录像',
      service_called: '呼叫服务',
      room_dirty: '反映卫生不好',
      room_broken: '反映设施损坏',
      room_occupied: '反映里面有人',
    },
  },
  {
    title: 'Journal',
    hint: 'Every step of this order: what happened, when, and who did it.',
    actors: { member: 'Guest', staff: 'Staff', device: 'Device', provider: 'Payment provider', system: 'Automatic' },
    otherEvent: 'The order was updated',
    reviewEvents: { expire: 'Nobody reviewed it in time, so its time was released' },
    streetDoorEvents: {
      unlock_requested: 'Asked to open the street door',
      unlock_failed: 'The street door did not open',
    },
    prepaymentEvents: {
      created: 'Order placed',
      pay: 'Paid in full, and added to the guest’s account',
      expire: 'Not paid in time',
      revive: 'Paid late, and still added to the guest’s account',
      cancel: 'Order cancelled',
      refund: 'Taken back, refund started',
    },
    purchaseEvents: {
      pay: 'Paid in full',
      fulfil: 'Handed over',
      expire: 'Not paid in time, so the goods went back into stock',
      revive: 'Paid late while the goods were still there, so the order stands',
      cancel: 'Order cancelled, goods back in stock',
      refund: 'Goods back in stock, refund started',
      unlock_requested: 'Asked to open the goods’ door',
      door_opened: 'The goods’ door opened',
      unlock_failed: 'The goods’ door did not open',
    },
    newTotal: (amount) => `the total is now ${amount}`,
    events: {
      created: 'Booking made',
      pay: 'Paid in full, booking confirmed',
      expire: 'Not paid in time, so the time was released',
      revive: 'Paid late while the time was still free, so the booking stands',
      cancel: 'Booking cancelled',
      refund: 'Booking cancelled, refund started',
      start: 'The visit began',
      overstay: 'The booked time ran out before the guest finished',
      finish: 'The visit ended',
      settle: 'Bill settled',
      confirm_refund: 'All refunds completed',
      payment_received: 'Payment received',
      billed: 'Final bill made',
      refund_requested: 'Refund started',
      refund_confirmed: 'Refund confirmed',
      refund_failed: 'Refund failed',
      freeze_captured: 'Taken from the frozen money',
      freeze_released: 'The frozen money was released',
      freeze_lost: 'The frozen money could not be taken',
      voucher_used: 'A voucher was used',
      voucher_reversed: 'The voucher was given back, to be used again',
      voucher_exchanged: 'The voucher could not be given back, so it became a coupon for the same package',
      unlock_requested: 'Asked to open the door',
      door_opened: 'The door opened',
      street_door_opened: 'The street door opened',
      unlock_failed: 'The door did not open',
      code_shown: 'The keypad code was shown',
      code_used: 'The keypad code opened the door',
      output_tested: 'An output was tested',
      entered: 'The guest went in',
      pause: 'The clock was stopped',
      resume: 'The clock runs again',
      extend: 'The extension ended the overtime',
      extended: 'Extended',
      changed: 'The time or space was changed',
      moved: 'Moved to another space',
      change_held: 'An extension or change awaits payment',
      change_dropped: 'The unpaid extension or change was dropped',
      end_corrected: 'The end time was corrected',
      reopen: 'The bill changed, and is settled again',
      damage_charged: 'Charged for damage',
      waived: 'Waived',
      refund_by_hand: 'Paid in person, so it has to be handed back',
      asked_for_refund: 'The guest asked for a refund',
      asked_to_withdraw: 'The guest asked to withdraw the top-up',
      request_approved: 'The guest’s request was approved',
      request_rejected: 'The guest’s request was rejected',
      door_shared: 'A door link was shared',
      door_link_withdrawn: 'The door link was withdrawn',
      approve: 'Approved, and waiting to be paid',
      review_rejected: 'Declined at the night review',
      face_matched: 'The face check passed',
      face_mismatch: 'The face did not match, so the door stayed shut',
      suspected_minor: 'Somebody looked under 18, so the door stayed shut',
      entry_requested: 'Asked staff to be let in',
      entry_approved: 'Approved at the door',
      entry_declined: 'Declined at the door',
      footage_played: 'Played the footage',
      footage_downloaded: 'Downloaded the footage',
      service_called: 'Called for service',
      room_dirty: 'Reported that it is not clean',
      room_broken: 'Reported that something is broken',
      room_occupied: 'Reported that someone is in it',
    },
  },
);

/** The amount of these is the order's total after them. */
const REPRICINGS = ['extended', 'changed'];

type Entry = Schemas['JournalEntry'];

export function describeEvent(entry: Entry, orderKind: string): string {
  const { event, reason, amount } = entry;
  const wording = {
    ...t.events,
    ...(orderKind !== 'booking' && t.prepaymentEvents),
    ...(orderKind === 'purchase' && t.purchaseEvents),
    ...(entry.from === 'pending_review' && t.reviewEvents),
    ...(reason === 'street' && t.streetDoorEvents),
  };
  const what =
    (orderKind === 'loan' && describeLoanEvent(entry)) ||
    (orderKind === 'pickup' && describePickupEvent(entry)) ||
    wordFor(wording, event, t.otherEvent);
  if (!amount) return what;
  return `${what} · ${REPRICINGS.includes(event) ? t.newTotal(formatMoney(amount)) : formatMoney(amount)}`;
}

/** One action can write several entries, each with its reason. The first of them shows it. */
export function noteOf(entry: Entry, entries: Entry[]): Entry['note'] {
  const first = entries.find(({ note, trace_id }) => note === entry.note && trace_id === entry.trace_id);
  return first === entry ? entry.note : undefined;
}

export function describeActor(entry: Entry, orderKind?: string): string {
  const [kind = ''] = entry.actor.split(':');
  const role =
    orderKind === 'pickup' && isByCollector(entry) ? pickups.collector : wordFor(t.actors, kind, t.actors.system);
  return [role, entry.actor_name].filter(Boolean).join(' · ');
}
