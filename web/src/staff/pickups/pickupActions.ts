// What staff can decide about a pickup.
import { ref } from 'vue';
import { can } from '../../admin/session';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { present, type FormAction } from '../action';
import type { StaffPickup } from '../records';
import { assign } from './assign';
import { describeSlip, isInReview, isToDecide, isUnderWay } from './pickups';
import { t as pickups } from './pickupWording';
import { useCorrectedSlip } from './useCorrectedSlip';

const t = defineMessages(
  {
    approve: {
      label: '同意付款',
      effect: '回收款会立即存入顾客的余额，不能撤回。顾客会看到你填写的原因。',
      done: '回收款已存入顾客的余额',
      reasons: ['称重核对无误', '已重新称重', '已和顾客协商一致'],
    },
    slips: { weighed: '按原称重', corrected: '更正称重单' },
    gets: (amount: string) => `顾客将收到 ${amount}。`,
    getsInstead: (amount: string, was: string) => `顾客将收到 ${amount}，原为 ${was}。`,
    refuse: {
      label: '拒绝付款',
      effect: '这一单不付回收款，之后不能再改。只是重量不对的话，请在“同意付款”里更正。顾客会看到你填写的原因。',
      done: '已拒绝付款',
      reasons: ['称重不属实', '没有实际回收'],
    },
    callOff: {
      label: '取消回收',
      effect: '这一单随即结束，不付回收款；付过的上门费会退回。顾客会看到你填写的原因。',
      done: '回收已取消',
      reasons: ['顾客要求', '联系不上顾客', '没有回收员可派', '废品已退还顾客'],
    },
  },
  {
    approve: {
      label: 'Approve the payout',
      effect: 'It goes into the household’s wallet at once, and cannot be undone. They read your reason.',
      done: 'Paid into the household’s wallet',
      reasons: ['The slip is right', 'Weighed again', 'Agreed with the household'],
    },
    slips: { weighed: 'As weighed', corrected: 'Correct it' },
    gets: (amount) => `The household gets ${amount}.`,
    getsInstead: (amount, was) => `The household gets ${amount} instead of ${was}.`,
    refuse: {
      label: 'Refuse the payout',
      effect:
        'Nothing is paid, and that is final. If only the weights are wrong, approve it with a corrected slip. The household reads your reason.',
      done: 'The payout is refused',
      reasons: ['The weights are not true', 'Nothing was collected'],
    },
    callOff: {
      label: 'Call it off',
      effect: 'The pickup ends with no payout, and any call-out fee goes back. The household reads your reason.',
      done: 'The pickup is called off',
      reasons: ['The household asked', 'Nobody answered', 'No collector is free', 'The scrap was given back'],
    },
  },
);

function approve(pickup: StaffPickup): FormAction {
  return {
    ...t.approve,
    main: isToDecide(pickup),
    form() {
      const which = ref('weighed');
      const slip = useCorrectedSlip(pickup);
      const corrects = () => which.value === 'corrected';
      const weighed = pickup.payout ?? 0;
      return {
        fields: () => [
          {
            kind: 'choice',
            label: pickups.slip,
            model: which,
            options: optionsOf(t.slips),
            hint: corrects() ? undefined : describeSlip(pickup.items),
          },
          ...(corrects() ? slip.fields() : []),
        ],
        summary: () =>
          corrects() && slip.payout() !== weighed
            ? t.getsInstead(formatMoney(slip.payout()), formatMoney(weighed))
            : t.gets(formatMoney(weighed)),
        send(reason) {
          const body = { items: corrects() ? slip.items() : undefined, reason };
          return unwrap(api.POST('/admin/orders/{id}/approve-payout', { ...at(pickup.id), body }));
        },
      };
    },
  };
}

function payNothing({ id }: StaffPickup, verb: 'refuse-payout' | 'call-off'): FormAction {
  return {
    ...(verb === 'call-off' ? t.callOff : t.refuse),
    form: () => ({ send: (reason) => unwrap(api.POST(`/admin/orders/{id}/${verb}`, { ...at(id), body: { reason } })) }),
  };
}

export function pickupActions(pickup: StaffPickup): FormAction[] {
  const isWeighed = pickup.state === 'weighed' || pickup.state === 'disputed';
  return present([
    can('operate') && isUnderWay(pickup) && assign(pickup),
    can('refund') && (isWeighed || isInReview(pickup)) && approve(pickup),
    can('refund') && isInReview(pickup) && payNothing(pickup, 'refuse-payout'),
    can('refund') && (isWeighed || pickup.can_cancel) && payNothing(pickup, 'call-off'),
  ]);
}
