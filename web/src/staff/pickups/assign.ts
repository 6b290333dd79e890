// Giving a pickup to a collector by hand.
import { computed, ref, watch } from 'vue';
import { formatDistance } from '../../guest/nearby/position';
import { api, at, messageOf, unwrap } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { actionsTaken, dotted, present, type Form, type FormAction } from '../action';
import type { Field, Option } from '../field';
import type { Collector, StaffPickup } from '../records';
import { collectorName, hasRoom, readCollectors } from './collectors';
import { metersBetween } from './distance';
import { t as pickups } from './pickupWording';

const MOST_LISTED = 6;

const t = defineMessages(
  {
    assign: { label: '指派回收员', effect: '这一单会直接交给所选的回收员，不需要对方接单。', done: '已指派' },
    reassign: { label: '改派', effect: '这一单会从现在的回收员转给所选的回收员，双方都会收到通知。', done: '已改派' },
    search: '按姓名或手机号查找',
    nearestFirst: '按直线距离由近到远排列。',
    full: (count: number) => `另有 ${count} 位已满单，没有列出。`,
    nobody: '没有可以接这一单的回收员。',
    loading: '正在查找回收员…',
    why: '原因（选填）',
  },
  {
    assign: {
      label: 'Assign a collector',
      effect: 'The pickup becomes theirs at once. They do not have to accept it.',
      done: 'Assigned',
    },
    reassign: {
      label: 'Reassign',
      effect: 'The pickup passes from its collector to the one you choose. Both are told.',
      done: 'Reassigned',
    },
    search: 'Find by name or phone number',
    nearestFirst: 'The nearest first, in a straight line.',
    full: (count) => ` Not listed: ${plural(count, 'collector')} with no room.`,
    nobody: 'No collector can take this pickup.',
    loading: 'Looking for collectors…',
    why: 'Reason (optional)',
  },
);

function mayTake({ id, member_id, retired, banned }: Collector, pickup: StaffPickup): boolean {
  return !retired && !banned && id !== pickup.collector?.id && member_id !== pickup.member.id;
}

/** The nearest first, and those who are off duty last. */
function ranked(collectors: Collector[], { location }: StaffPickup): Option[] {
  const metersOf = ({ position }: Collector) =>
    position && location ? metersBetween(position.location, location) : undefined;
  return collectors
    .map((collector) => ({ ...collector, meters: metersOf(collector) }))
    .sort((a, b) => (a.meters ?? Number.MAX_VALUE) - (b.meters ?? Number.MAX_VALUE))
    .map(({ meters, ...collector }) => ({
      value: collector.id,
      label: dotted(
        collectorName(collector),
        meters === undefined ? pickups.duties.off : pickups.away(formatDistance(meters)),
        pickups.workload(collector.workload, collector.capacity),
      ),
    }));
}

function assignmentForm(pickup: StaffPickup): Form {
  const [chosen, search, why] = [ref(''), ref(''), ref('')];
  // It does not follow positions, since the list must not reorder under the pointer. A refusal loads it afresh.
  const { data, error } = useLoad(() => readCollectors(), [actionsTaken]);
  const eligible = computed(() => (data.value ?? []).filter((collector) => mayTake(collector, pickup)));
  const withRoom = computed(() => eligible.value.filter(hasRoom));
  const options = computed(() => {
    const wanted = search.value.replace(/\s/g, '').toLowerCase();
    const matches = ({ name, phone }: Collector) =>
      `${name ?? ''}${phone}`.replace(/\s/g, '').toLowerCase().includes(wanted);
    return ranked(withRoom.value.filter(matches), pickup).slice(0, MOST_LISTED);
  });
  watch(options, (listed) => {
    if (!listed.some(({ value }) => value === chosen.value)) chosen.value = listed[0]?.value ?? '';
  });

  function hint(): string {
    if (!data.value) return error.value ? messageOf(error.value) : t.loading;
    const full = eligible.value.length - withRoom.value.length;
    return present([options.value.length > 0 ? t.nearestFirst : t.nobody, full > 0 && t.full(full)]).join('');
  }

  return {
    fields: () =>
      present<Field>([
        withRoom.value.length > MOST_LISTED && { kind: 'text', label: t.search, model: search },
        {
          kind: 'list',
          label: pickups.collector,
          field: 'collector_id',
          model: chosen,
          options: options.value,
          hint: hint(),
          complaint: chosen.value ? undefined : hint(),
        },
        { kind: 'text', label: t.why, field: 'reason', model: why },
      ]),
    send() {
      const body = { collector_id: chosen.value, reason: why.value.trim() || undefined };
      return unwrap(api.POST('/admin/orders/{id}/assign', { ...at(pickup.id), body }));
    },
  };
}

export function assign(pickup: StaffPickup): FormAction {
  const wording = pickup.collector ? t.reassign : t.assign;
  return { ...wording, main: !pickup.collector, subject: pickup.address ?? '', form: () => assignmentForm(pickup) };
}
