// A member's credit: its history, and changing it by hand.
import { ref } from 'vue';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { usePages } from '../../shared/usePages';
import { actionsTaken, type FormAction } from '../action';
import type { Member } from '../records';

const FULL_CREDIT = 100;

export const t = defineMessages(
  {
    credit: '信用分',
    history: '信用记录',
    change: '变动',
    none: '信用分还没有变动过',
    adjust: {
      label: '调整信用分',
      effect: '信用分太低的会员不能借书。会员会看到你填写的原因。',
      done: '信用分已调整',
      reasons: ['不是会员的责任', '更正错误'],
    },
    direction: '方式',
    directions: { add: '加分', remove: '扣分' },
    points: '分数',
    unit: '分',
    after: (credit: number) => `调整后 ${credit} 分`,
  },
  {
    credit: 'Credit',
    history: 'Credit history',
    change: 'Change',
    none: 'The credit has never changed',
    adjust: {
      label: 'Adjust credit',
      effect: 'A member with too little credit cannot borrow. They read your reason.',
      done: 'The credit was adjusted',
      reasons: ['Not the member’s fault', 'To correct a mistake'],
    },
    direction: 'Change',
    directions: { add: 'Add', remove: 'Take off' },
    points: 'Points',
    unit: 'points',
    after: (credit) => `The credit will be ${credit}`,
  },
);

export const signedPoints = (change: number) => (change > 0 ? `+${change}` : String(change));

export function useCreditHistory(id: string) {
  return usePages(
    (cursor) => unwrap(api.GET('/admin/members/{id}/credit-entries', { params: { path: { id }, query: { cursor } } })),
    [actionsTaken],
  );
}

export function adjustCredit({ id, credit }: Member): FormAction {
  return {
    ...t.adjust,
    form() {
      const direction = ref<keyof typeof t.directions>(credit < FULL_CREDIT ? 'add' : 'remove');
      const points = ref<number>();
      const change = () => (points.value ?? 0) * (direction.value === 'add' ? 1 : -1);
      return {
        fields: () => [
          { kind: 'choice', label: t.direction, model: direction, options: optionsOf(t.directions) },
          { kind: 'number', label: t.points, model: points, field: 'change', unit: t.unit, required: true },
        ],
        summary: () => (change() ? t.after(Math.min(Math.max(credit + change(), 0), FULL_CREDIT)) : undefined),
        send: (reason) =>
          unwrap(api.POST('/admin/members/{id}/credit-adjustments', { ...at(id), body: { change: change(), reason } })),
      };
    },
  };
}
