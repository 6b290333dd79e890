// Members who take their payouts out of the wallet.
import { zoneOf } from '../../admin/catalog';
import { formatPhone, t as orders } from '../../admin/orders/orderWording';
import type { Tone } from '../../admin/ui/tone';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { dotted, present, type FormAction } from '../action';
import { useItems, type Item, type Items } from '../item';
import { t as requests } from './requestWording';
import { reviewState } from './review';

type Transfer = Schemas['StaffTransfer'];
type State = Schemas['TransferState'];

/** The view that lists each state, and its colour. */
const STATES: Record<State, { view: Schemas['ReviewState']; tone: Tone }> = {
  pending: { view: 'pending', tone: 'warning' },
  unsent: { view: 'pending', tone: 'bad' },
  sending: { view: 'approved', tone: 'coming' },
  succeeded: { view: 'approved', tone: 'good' },
  rejected: { view: 'rejected', tone: 'quiet' },
};

const t = defineMessages(
  {
    title: (amount: string) => `提现 ${amount}`,
    none: '没有提现申请',
    states: { pending: '待审核', unsent: '待人工付款', sending: '转账中', succeeded: '已到账', rejected: '已拒绝' },
    handedOver: '已线下付款',
    overLimit: '超过了每天免审核的提现额度，或这位会员已被拉黑。',
    noProvider: '没有可以自动转账的支付渠道。请把钱付给会员，再来确认。',
    declined: '支付平台没有转出这笔钱。可以重新转账，或自己付给会员后再来确认。',
    approve: { label: '同意', effect: '这笔钱已从余额中扣除，同意后转给会员。', done: '已同意', reasons: ['核对无误'] },
    approveByHand: '这笔钱已从余额中扣除。同意后，请把钱付给会员，再来确认。',
    resend: {
      label: '重新转账',
      effect: '再请支付平台转一次。请先确认商户账户余额充足。',
      done: '已重新发起转账',
      reasons: ['商户账户已充值'],
    },
    confirm: {
      label: '确认已付款',
      effect: '请在会员确实收到这笔钱之后再确认。系统不会再转账。',
      done: '已记为付款',
      reasons: ['已付现金', '已微信转账'],
    },
    reject: {
      label: '拒绝',
      effect: '这笔钱会回到会员的余额。会员会看到你填写的原因。',
      done: '已拒绝',
      reasons: ['需要先核实回收记录', '会员要求撤回'],
    },
  },
  {
    title: (amount) => `Transfer of ${amount}`,
    none: 'No transfers',
    states: {
      pending: 'To review',
      unsent: 'To hand over',
      sending: 'On its way',
      succeeded: 'Paid',
      rejected: 'Rejected',
    },
    handedOver: 'Handed over',
    overLimit: 'It is over what a member can take out in a day without approval, or the member is banned.',
    noProvider: 'No payment provider can send it. Pay the member yourself, then confirm that here.',
    declined: 'The payment provider did not send it. Send it again, or pay the member yourself and confirm that.',
    approve: {
      label: 'Approve',
      effect: 'It has already left the wallet, and is now sent to the member.',
      done: 'Approved',
      reasons: ['Checked and in order'],
    },
    approveByHand: 'It has already left the wallet. Once you have approved it, pay the member and confirm that here.',
    resend: {
      label: 'Send it again',
      effect: 'The payment provider is asked once more. Check your merchant balance first.',
      done: 'It is being sent again',
      reasons: ['The merchant account is topped up'],
    },
    confirm: {
      label: 'Confirm handed over',
      effect: 'Confirm only once the member has this money. Wuren will not send it.',
      done: 'Recorded as handed over',
      reasons: ['Paid in cash', 'Sent by bank transfer'],
    },
    reject: {
      label: 'Reject',
      effect: 'The money returns to the wallet. The member reads your reason.',
      done: 'Rejected',
      reasons: ['We need to check the pickups first', 'The member asked'],
    },
  },
);

function transferActions({ id, state, provider }: Transfer, subject: string): FormAction[] {
  const byHand = provider === 'offline';
  const decide = (verb: 'approve' | 'reject' | 'confirm', wording: typeof t.approve, main = false): FormAction => ({
    ...wording,
    subject,
    main,
    form: () => ({
      send: (reason) => unwrap(api.POST(`/admin/transfers/{id}/${verb}`, { ...at(id), body: { reason } })),
    }),
  });
  return present([
    state === 'pending' && decide('approve', byHand ? { ...t.approve, effect: t.approveByHand } : t.approve, true),
    state === 'unsent' && !byHand && decide('approve', t.resend, true),
    state === 'unsent' && decide('confirm', t.confirm, byHand),
    STATES[state].view === 'pending' && decide('reject', t.reject),
  ]);
}

function transferItem(transfer: Transfer): Item {
  const { id, state, member, answer } = transfer;
  const { tone } = STATES[state];
  const byHand = transfer.provider === 'offline';
  const title = t.title(formatMoney(transfer.amount));
  const place = dotted(member.name, formatPhone(member.phone));
  const advice: Partial<Record<State, string>> = { pending: t.overLimit, unsent: byHand ? t.noProvider : t.declined };
  return {
    id,
    icon: 'wallet',
    tone,
    title,
    status: { label: state === 'succeeded' && byHand ? t.handedOver : t.states[state], tone },
    place,
    links: [{ to: `/members/${member.id}`, label: orders.seeMember }],
    remarks: present([answer && { by: requests.shop, text: answer }]),
    advice: advice[state],
    history: formatDateTime(transfer.created_at, zoneOf()),
    actions: transferActions(transfer, dotted(title, place)),
  };
}

/** The server can only single out those that wait, so this reads on until a page has some for the view. */
async function readTransfers(view: Schemas['ReviewState'], cursor?: string): Promise<Schemas['Page_StaffTransfer']> {
  const page = await unwrap(
    api.GET('/admin/transfers', { params: { query: { cursor, waiting: view === 'pending' } } }),
  );
  const items = page.items.filter(({ state }) => STATES[state].view === view);
  return items.length === 0 && page.next ? readTransfers(view, page.next) : { ...page, items };
}

export function useTransfers(view: () => string): Items {
  return useItems({
    news: 'alert',
    filters: [view],
    page: (cursor) => readTransfers(reviewState(view()), cursor),
    describe: transferItem,
    empty: () => ({ icon: 'wallet', title: t.none }),
  });
}
