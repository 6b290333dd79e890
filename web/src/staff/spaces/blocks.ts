// Time that is kept from guests, once or every week.
import { ref, watch } from 'vue';
import { catalog, zoneOf } from '../../admin/catalog';
import { nameOf } from '../../admin/lists';
import { can } from '../../admin/session';
import { optionsOf } from '../../admin/words';
import { allPages, api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import {
  addDays,
  DAY,
  formatDate,
  formatDateTime,
  formatEndTime,
  formatSpan,
  formatTime,
  HOUR,
  localDate,
  toMillis,
} from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { dotted, present, type FormAction } from '../action';
import { useMoment, type Field } from '../field';
import type { Item } from '../item';
import type { Block } from '../records';
import { useCurrent } from '../useCurrent';

const USUAL_WEEKS = 4;

export const t = defineMessages(
  {
    title: '已锁定的时段',
    block: {
      label: '锁定时段',
      effect: '这段时间顾客不能预订。已有预订的时间不能锁定。',
      done: '时段已锁定',
      reasons: ['维修', '大扫除', '内部使用'],
    },
    start: { date: '开始日期', time: '开始时间' },
    end: { date: '结束日期', time: '结束时间' },
    repeat: '重复',
    repeats: { once: '仅一次', weekly: '每周', weeklyUntil: '每周，有截止日' },
    lastDay: '截止日期',
    lift: { label: '解除锁定', done: '已解除锁定', reasons: ['已经修好', '不再需要'] },
    liftOnce: '这段时间又可以预订了。',
    liftWeekly: '以后每一周的这段时间都会解除。',
    every: (weekday: string, hours: string) => `每${weekday} ${hours}`,
    until: (date: string) => `到 ${date} 为止`,
    reason: '原因',
  },
  {
    title: 'Blocked time',
    block: {
      label: 'Block time',
      effect: 'Guests cannot book this time. Time that is already booked cannot be blocked.',
      done: 'The time is blocked',
      reasons: ['Repairs', 'A deep clean', 'Our own use'],
    },
    start: { date: 'Start date', time: 'Start time' },
    end: { date: 'End date', time: 'End time' },
    repeat: 'Repeat',
    repeats: { once: 'Once', weekly: 'Weekly', weeklyUntil: 'Weekly until…' },
    lastDay: 'Last day',
    lift: { label: 'Lift the block', done: 'The block is lifted', reasons: ['The work is done', 'No longer needed'] },
    liftOnce: 'The time can be booked again.',
    liftWeekly: 'It is lifted for every week to come.',
    every: (weekday, hours) => `Every ${weekday} ${hours}`,
    until: (date) => `until ${date}`,
    reason: 'Reason',
  },
);

export function blockTime(spaceId: string, zone: string, from: number): FormAction {
  return {
    ...t.block,
    subject: nameOf(catalog.spaces, spaceId),
    form() {
      const start = useMoment(from, zone);
      const end = useMoment(from + HOUR, zone);
      const repeat = ref('once');
      const until = ref(addDays(start.date.value, 7 * USUAL_WEEKS));
      // Most blocks end on the day that they start, so the end follows the start.
      watch(start.date, (next, previous) => {
        if (end.date.value === previous || end.date.value < next) end.date.value = next;
      });
      const hasLastDay = () => repeat.value === 'weeklyUntil';
      return {
        fields: () =>
          present<Field>([
            ...start.fields('start', t.start),
            ...end.fields('end', t.end),
            { kind: 'choice', label: t.repeat, model: repeat, options: optionsOf(t.repeats) },
            hasLastDay() && { kind: 'date', label: t.lastDay, model: until, field: 'until', required: true },
          ]),
        send(reason) {
          const repeats = { weekly: repeat.value !== 'once', until: hasLastDay() ? until.value : undefined };
          const body = { space_id: spaceId, start: start.value(), end: end.value(), ...repeats, reason };
          return unwrap(api.POST('/admin/blocks', { body }));
        },
      };
    },
  };
}

export function liftBlock(
  { id, weekly, reason }: Pick<Block, 'id' | 'weekly' | 'reason'>,
  spaceName: string,
): FormAction {
  return {
    ...t.lift,
    subject: dotted(spaceName, reason),
    effect: weekly ? t.liftWeekly : t.liftOnce,
    form: () => ({ send: (reason) => unwrap(api.POST('/admin/blocks/{id}/lift', { ...at(id), body: { reason } })) }),
  };
}

function describeTimes({ start, end, weekly, until, shop_id }: Block): string {
  const zone = zoneOf(shop_id);
  if (weekly) {
    const weekday = formatDate(localDate(start, zone), { weekday: 'short' });
    const hours = `${formatTime(start, zone)} – ${formatEndTime(start, end, zone)}`;
    return dotted(t.every(weekday, hours), until && t.until(formatDate(until)));
  }
  if (toMillis(end) - toMillis(start) <= DAY) return formatSpan(start, end, zone);
  return `${formatDateTime(start, zone)} – ${formatDateTime(end, zone)}`;
}

export function blockItem(block: Block): Item {
  return {
    id: block.id,
    icon: 'blocked',
    tone: 'quiet',
    title: describeTimes(block),
    place: dotted(catalog.shops.length > 1 && nameOf(catalog.shops, block.shop_id), block.space_name),
    remarks: [{ by: t.reason, text: block.reason }],
    actions: can('operate') ? [liftBlock(block, block.space_name)] : [],
  };
}

/** The blocks that are not over, in one shop or in all of them for "". */
export function useBlocks(shopId: () => string) {
  function load(): Promise<Block[]> {
    const shop_id = shopId() || undefined;
    return allPages((page) => api.GET('/admin/blocks', { params: { query: { ...page, shop_id } } }));
  }
  return useCurrent('board', useLoad(load, [shopId]));
}
