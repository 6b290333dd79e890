// What staff can do about where and when a visit takes place.
import { ref } from 'vue';
import { catalog } from '../../admin/catalog';
import { choices, ofShop } from '../../admin/lists';
import { optionsOf, words } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { DAY, formatMoment, MINUTE, toMillis } from '../../shared/time';
import { present, type FormAction } from '../action';
import { useMoment, useSpan, type Field } from '../field';
import type { StaffBooking } from '../records';

const t = defineMessages(
  {
    admit: {
      label: '确认顾客已进场',
      effect: '远程开门或用钥匙让顾客进去之后，请在这里确认。房间随即通电，顾客不能再以“没进门”为由取消。',
      done: '已记为进场',
      reasons: ['已远程开门', '已用钥匙开门'],
    },
    move: {
      label: '调换',
      effect: '换到同一门店的其他空间；还没开始的预订也可以改时间。价格不变。',
      done: '已调换',
      reasons: ['顾客要求', '设施故障', '房间未打扫'],
    },
    extend: {
      label: '续时',
      effect: '从原定的结束时间往后延，后面的时间空着才能续。',
      done: '已续时',
      reasons: ['顾客来电续时', '补偿耽误的时间'],
    },
    by: '延长',
    price: '费用',
    prices: { charge: '照常收费', free: '免费赠送' },
    chargeHint: '计入账单，结束时从押金里扣，不够的由顾客补交。',
    newEnd: (when: string) => `将在 ${when} 结束`,
    finish: {
      label: '结束使用',
      effect: '随即断电，顾客不能再开门，按结束时间结算。',
      done: '已结束',
      reasons: ['顾客已离开，忘了点结束', '顾客来电要求'],
    },
    correct: {
      label: '更正结束时间',
      effect: '按更早的结束时间重新结算，多收的钱退给顾客。',
      done: '已重新结算',
      reasons: ['顾客早已离开，忘了点结束'],
    },
    refundStays: '之前的退款不会抵扣。如果那笔钱退的就是超时费，就不用再更正了。',
    asOf: '结束于',
    moments: { now: '现在', earlier: '更早的时间' },
    left: { date: '离开日期', time: '离开时间' },
  },
  {
    admit: {
      label: 'The guest is in',
      effect: 'Confirm this once you have let them in. The power comes on, and they can no longer cancel.',
      done: 'Recorded as the entry',
      reasons: ['Opened the door for them', 'Let in with a key'],
    },
    move: {
      label: 'Move',
      effect: 'To another space in this shop or, before the start, another time. The price stays the same.',
      done: 'Moved',
      reasons: ['The guest asked', 'Something is broken', 'Not cleaned yet'],
    },
    extend: {
      label: 'Extend',
      effect: 'It is counted from the booked end, and that time has to be free.',
      done: 'Extended',
      reasons: ['The guest phoned', 'To make up for lost time'],
    },
    by: 'Extra time',
    price: 'Price',
    prices: { charge: 'Charge the guest', free: 'Free' },
    chargeHint: 'It goes on the bill. At the end the deposit covers it, and the guest owes the rest.',
    newEnd: (when) => `It will end at ${when}`,
    finish: {
      label: 'Finish the visit',
      effect: 'The power goes off, the guest can no longer open the door, and the bill is settled.',
      done: 'The visit has ended',
      reasons: ['The guest left without finishing', 'The guest phoned'],
    },
    correct: {
      label: 'Correct the end time',
      effect: 'The bill is made again up to the earlier time, and the guest gets back what they overpaid.',
      done: 'The bill was corrected',
      reasons: ['The guest left without finishing'],
    },
    refundStays: 'The earlier refund stays on top of this. If it was for the overtime, there is nothing to correct.',
    asOf: 'As of',
    moments: { now: 'Now', earlier: 'An earlier time' },
    left: { date: 'Left on', time: 'Left at' },
  },
);

export function admit(order: StaffBooking): FormAction {
  const send = (reason: string) => unwrap(api.POST('/admin/orders/{id}/admit', { ...at(order.id), body: { reason } }));
  return { ...t.admit, main: order.locked_out, form: () => ({ send }) };
}

export function move(order: StaffBooking): FormAction {
  return {
    ...t.move,
    form() {
      const spaceId = ref(order.space_id);
      const span = order.state === 'paid' ? useSpan(order.start, order.end, () => order.shop.timezone) : undefined;
      const options = choices(ofShop(catalog.spaces, order.shop_id), order.space_id);
      return {
        fields: () => [
          { kind: 'select', label: words.space, model: spaceId, field: 'space_id', options },
          ...(span?.fields() ?? []),
        ],
        send(reason) {
          const body = { space_id: spaceId.value, ...span?.times.value, reason };
          return unwrap(api.POST('/admin/orders/{id}/move', { ...at(order.id), body }));
        },
      };
    },
  };
}

export function extend(order: StaffBooking): FormAction {
  return {
    ...t.extend,
    form() {
      const minutes = ref<number | undefined>(30);
      const price = ref('charge');
      const newEnd = (extra: number) => formatMoment(toMillis(order.end) + extra * MINUTE, order.shop.timezone);
      return {
        fields: () => [
          { kind: 'number', label: t.by, model: minutes, field: 'minutes', unit: words.minutes, required: true },
          {
            kind: 'choice',
            label: t.price,
            model: price,
            options: optionsOf(t.prices),
            hint: price.value === 'charge' ? t.chargeHint : undefined,
          },
        ],
        summary: () => (minutes.value && minutes.value <= DAY / MINUTE ? t.newEnd(newEnd(minutes.value)) : undefined),
        send(reason) {
          const body = { minutes: minutes.value ?? 0, charge: price.value === 'charge', reason };
          return unwrap(api.POST('/admin/orders/{id}/extend', { ...at(order.id), body }));
        },
      };
    },
  };
}

/** Ends a running visit, or corrects when one ended. */
export function finish(order: StaffBooking): FormAction {
  return {
    ...(order.finished_at ? t.correct : t.finish),
    form() {
      const asOf = ref(order.finished_at ? 'earlier' : 'now');
      const latest = toMillis(order.finished_at ?? thisMinute.value);
      const left = useMoment(Math.min(toMillis(order.end), latest), order.shop.timezone);
      return {
        fields: () => [
          ...present<Field>([
            !order.finished_at && { kind: 'choice', label: t.asOf, model: asOf, options: optionsOf(t.moments) },
          ]),
          ...(asOf.value === 'earlier' ? left.fields('at', t.left) : []),
        ],
        summary: () =>
          order.finished_at && order.lines.some(({ kind }) => kind === 'refund') ? t.refundStays : undefined,
        send(reason) {
          const body = { at: asOf.value === 'earlier' ? left.value() : undefined, reason };
          return unwrap(api.POST('/admin/orders/{id}/finish', { ...at(order.id), body }));
        },
      };
    },
  };
}
