<script setup lang="ts">
import { NModal } from 'naive-ui';
import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import type { Booking } from '../../shared/orders';
import { formatSpan } from '../../shared/time';
import type { StaffLoan } from '../../staff/records';
import { formatPhone, orderStatus } from '../orders/orderWording';
import DataTable from '../ui/DataTable.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import AffectedLoans from './AffectedLoans.vue';

/** `bookings` and `loans` are absent for a kind of record that they do not depend on. */
defineProps<{
  title: string;
  effect?: string;
  action: string;
  bookings?: Booking<Schemas['StaffOrder']>[];
  loans?: StaffLoan[];
}>();
defineEmits<{ confirm: []; cancel: [] }>();

const t = defineMessages(
  {
    none: '没有受影响的预订。',
    some: (count: number) => `涉及 ${count} 个尚未结束的预订。它们仍然有效，价格不变；如有影响，请提前联系顾客。`,
  },
  {
    none: 'No bookings are affected.',
    some: (count) =>
      `This affects ${plural(count, 'current or upcoming booking')}. Bookings stay valid and keep their price, so call any guest who needs to know.`,
  },
);
</script>

<template>
  <NModal
    show
    preset="dialog"
    :show-icon="false"
    :title="title"
    :style="{ width: bookings?.length || loans?.length ? '720px' : '480px' }"
    :positive-text="action"
    :negative-text="words.cancel"
    @positive-click="$emit('confirm')"
    @update:show="$emit('cancel')"
  >
    <div class="stack">
      <p v-if="effect">{{ effect }}</p>
      <AffectedLoans v-if="loans" :loans="loans" />
      <p v-if="bookings">{{ bookings.length > 0 ? t.some(bookings.length) : t.none }}</p>
      <div v-if="bookings?.length" class="affected">
        <DataTable v-slot="{ row }" :headings="[words.space, words.time, words.guest, words.status]" :rows="bookings">
          <td>{{ row.space_name }}</td>
          <td>{{ formatSpan(row.start, row.end, row.shop.timezone) }}</td>
          <td class="figure">{{ formatPhone(row.member.phone) }}</td>
          <td><StatusTag v-bind="orderStatus(row.state)" /></td>
        </DataTable>
      </div>
    </div>
  </NModal>
</template>

<style scoped>
.stack :deep(.affected) {
  max-height: 45vh;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 10px;
}
</style>
