<!-- Opens a cell for a borrowed book, once the member has said that they stand at that cabinet. -->
<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { api, at, problemOf, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import { formatMoment } from '../../shared/time';
import { useAction } from '../../shared/useAction';
import CabinetFull from '../cabinets/CabinetFull.vue';
import CabinetPicker from '../cabinets/CabinetPicker.vue';
import ChosenCabinet from '../cabinets/ChosenCabinet.vue';
import type { Cabinet } from '../cabinets/loadCabinets';
import type { OrderProps } from '../orders/orderProps';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';

/** `at` is the cabinet whose page the member is on. */
const { order, refresh, at: here } = defineProps<OrderProps<Loan> & { at?: Cabinet }>();
const emit = defineEmits<{ done: [orderId: string] }>();

const t = defineMessages(
  { open: '我在书柜前，打开格口', extraTime: (time: string) => `抱歉让您白跑一趟，应还时间已延到 ${time}。` },
  { open: 'I am here, open a cell', extraTime: (time) => `Sorry for the trouble. The book is now due at ${time}.` },
);

const cabinet = shallowRef(here);
const dueBefore = ref<Loan['due_at']>();

const { run, busy, error } = useAction(async (cabinet_id: string) => {
  dueBefore.value = order.due_at;
  try {
    await unwrap(api.POST('/orders/{id}/return', { ...at(order.id), body: { cabinet_id } }));
    emit('done', order.id);
    scrollTo({ top: 0 });
  } finally {
    // A refusal can change the loan too, by giving it more time.
    await refresh();
  }
});
const problem = computed(() => problemOf(error.value));

function pick(next?: Cabinet): void {
  cabinet.value = next;
  error.value = undefined;
}
</script>

<template>
  <CabinetFull v-if="problem?.code === 'cabinet_full'" :problem="problem" @picked="pick">
    <p v-if="order.due_at && order.due_at !== dueBefore">
      {{ t.extraTime(formatMoment(order.due_at, order.shop.timezone)) }}
    </p>
  </CabinetFull>
  <template v-else-if="cabinet">
    <ChosenCabinet :cabinet="cabinet" @change="pick()" />
    <ErrorNotice :error="error" />
    <VanButton type="primary" :loading="busy" @click="run(cabinet.id)">{{ t.open }}</VanButton>
  </template>
  <CabinetPicker v-else @picked="pick" />
</template>
