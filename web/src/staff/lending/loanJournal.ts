// A loan's journal, put into words.
import { wordFor } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { pickupProblemName } from '../../shared/lendingWording';
import { dotted } from '../action';

const t = defineMessages(
  {
    created: '提交了借阅',
    pay: '押金已付，可以取书',
    expire: '没有按时付款或取书，预约失效',
    revive: '付款迟到，预约已恢复',
    cancel: '借阅已取消',
    unlock_requested: '请求打开格口',
    door_opened: '格口已打开',
    unlock_failed: '格口没有打开',
    left_in_cell: '门关上了，书还在格口里',
    pick_up: '取走了书',
    renewed: '续借',
    fall_overdue: '过了应还时间',
    turned_away: '书柜已满，还书期限顺延',
    gain_time: '期限顺延后不再算逾期',
    begin_return: '开始还书',
    doubt_return: '无法确认书已放回',
    return: '书已归还',
    photo_added: '上传了还书照片',
    lose: '记为遗失或损坏',
    contested: '会员反映取书有问题',
    finding: '店员核实',
    dispute: '进入申诉',
    uphold: '申诉成立，费用和信用分退回',
    request_approved: '支持了会员的申诉',
    request_rejected: '驳回了会员的申诉',
    paid_out: '赔偿金转给了书主',
    returnUndone: '这次还书不算数',
    disputeLeft: '回到申诉前的状态',
    payoutUndone: '从书主处收回赔偿金',
  },
  {
    created: 'Loan requested',
    pay: 'Deposit paid, ready for pickup',
    expire: 'Not paid or picked up in time',
    revive: 'Paid late, and the reservation stands',
    cancel: 'Loan cancelled',
    unlock_requested: 'Asked to open the cell',
    door_opened: 'The cell opened',
    unlock_failed: 'The cell did not open',
    left_in_cell: 'The door was shut with the book still inside',
    pick_up: 'The book was picked up',
    renewed: 'Renewed',
    fall_overdue: 'The due time passed',
    turned_away: 'Turned away by a full cabinet, and given more time',
    gain_time: 'No longer overdue, with the extra time',
    begin_return: 'A return began',
    doubt_return: 'The return could not be confirmed',
    return: 'The book was returned',
    photo_added: 'A photo of the return was added',
    lose: 'Recorded as lost or damaged',
    contested: 'The member reported a problem with the pickup',
    finding: 'Staff looked into it',
    dispute: 'In dispute',
    uphold: 'Upheld, so money and credit go back',
    request_approved: 'The member’s dispute was upheld',
    request_rejected: 'The member’s dispute was rejected',
    paid_out: 'Compensation paid to the book’s owner',
    returnUndone: 'The return did not count',
    disputeLeft: 'Back to where it stood before the dispute',
    payoutUndone: 'Compensation taken back from the book’s owner',
  },
);

const findings = defineMessages<Record<Schemas['LoanFinding'], string>>(
  {
    taken: '会员已取走',
    not_taken: '会员没拿到书',
    found: '书已归还',
    not_found: '书不在格口里',
    lost: '书已遗失',
    damaged: '书已损坏',
    blocked: '恶意占用了格口',
  },
  {
    taken: 'the member has it',
    not_taken: 'the member never had it',
    found: 'it is back',
    not_found: 'it is not in the cell',
    lost: 'it is lost',
    damaged: 'it is damaged',
    blocked: 'a cell was blocked on purpose',
  },
);

export const isPickupProblem = (code?: string | null): code is Schemas['PickupProblem'] =>
  code === 'empty' || code === 'wrong_book' || code === 'damaged';

/** Undefined for an event that every kind of order has. */
export function describeLoanEvent({ event, from, reason, amount }: Schemas['JournalEntry']): string | undefined {
  if (event.startsWith('back_to_')) return from === 'disputed' ? t.disputeLeft : t.returnUndone;
  if (event === 'paid_out' && amount && amount < 0) return t.payoutUndone;
  if (event === 'contested' && isPickupProblem(reason)) return `${t.contested} · ${pickupProblemName(reason)}`;
  if (event === 'finding') return dotted(t.finding, wordFor(findings, reason ?? '', ''));
  return wordFor<string | undefined>(t, event, undefined);
}
