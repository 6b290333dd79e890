<script setup lang="ts">
import { computed } from 'vue';
import { orderStatus } from '../../admin/orders/orderWording';
import type { Schemas } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import { dotted } from '../action';
import JournalSteps, { type Step } from '../JournalSteps.vue';
import type { StaffOrder } from '../records';
import { describeActor, describeEvent, noteOf } from './journalWording';

const { entries, order } = defineProps<{ entries: Schemas['JournalEntry'][]; order: StaffOrder }>();

/** The final bill of a pickup without a fee would read as if the household were charged. */
const isTold = ({ event, amount }: Schemas['JournalEntry']) =>
  order.kind !== 'pickup' || event !== 'billed' || !!amount;

const steps = computed(() =>
  entries.filter(isTold).map((entry): Step => ({
    what: describeEvent(entry, order.kind),
    status: entry.to && entry.from !== entry.to ? orderStatus(entry.to, order.kind) : undefined,
    note: noteOf(entry, entries),
    circumstances: [dotted(formatDateTime(entry.at, order.shop.timezone), describeActor(entry, order.kind))],
    failed: entry.event.endsWith('_failed') || entry.event === 'freeze_lost',
  })),
);
</script>

<template>
  <JournalSteps :steps="steps" />
</template>
