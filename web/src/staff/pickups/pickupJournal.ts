// The steps of a pickup's journal, in words.
import { wordFor } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

type Entry = Schemas['JournalEntry'];

/** A collector is a member too, so only the step tells them from the household. */
const BY_COLLECTORS = ['accept', 'hand_back', 'weigh', 'payout_weighed'];

const t = defineMessages(
  {
    reassigned: '改派给了另一位回收员',
    confirmedBySilence: '顾客没有回应，称重自动确认',
    events: {
      created: '提交了回收申请',
      pay: '上门费已付清',
      expire: '没有按时付上门费，订单失效',
      revive: '上门费迟到，订单已恢复',
      dispatch: '已派给附近的回收员',
      accept: '回收员接单',
      assign: '指派了回收员',
      hand_back: '回收员退单，重新派单',
      weigh: '回收员完成称重',
      payout_weighed: '算出回收款',
      confirm: '顾客确认了称重',
      dispute: '顾客对称重提出异议',
      decide: '门店同意付款',
      payout_corrected: '更正了称重单',
      payout_refused: '门店拒绝付款',
      paid_out: '回收款已存入顾客的余额',
      rated: '顾客评价了回收员',
      cancel: '回收已取消',
      give_up: '一直没有回收员接单，自动取消',
      call_off: '门店取消了回收，不付回收款',
    },
  },
  {
    reassigned: 'Reassigned to another collector',
    confirmedBySilence: 'The household did not answer, so the weighing counts as confirmed',
    events: {
      created: 'Pickup requested',
      pay: 'Call-out fee paid',
      expire: 'The call-out fee was not paid in time',
      revive: 'The call-out fee came late, and the pickup stands',
      dispatch: 'Offered to collectors nearby',
      accept: 'A collector took it',
      assign: 'Assigned to a collector',
      hand_back: 'The collector handed it back',
      weigh: 'The collector weighed the scrap',
      payout_weighed: 'Payout worked out',
      confirm: 'The household confirmed the weighing',
      dispute: 'The household disputed the weighing',
      decide: 'Staff approved the payout',
      payout_corrected: 'The slip was corrected',
      payout_refused: 'Staff refused the payout',
      paid_out: 'Paid into the household’s wallet',
      rated: 'The household rated the collector',
      cancel: 'Pickup cancelled',
      give_up: 'Cancelled because no collector took it',
      call_off: 'Called off, with no payout',
    },
  },
);

/** Undefined for an event that every kind of order has. */
export function describePickupEvent({ event, from, actor }: Entry): string | undefined {
  if (event === 'assign' && from === 'accepted') return t.reassigned;
  if (event === 'confirm' && !actor.startsWith('member')) return t.confirmedBySilence;
  return wordFor<string | undefined>(t.events, event, undefined);
}

export const isByCollector = ({ event }: Entry): boolean => BY_COLLECTORS.includes(event);
