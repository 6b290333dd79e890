<!-- A cell that the guest opens with a button, as often as it takes. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';
import CellGuide, { type CellVisit } from './CellGuide.vue';

const { visit, request, refresh } = defineProps<{
  visit: CellVisit;
  purpose: 'take' | 'put';
  wayOut: string;
  phone?: string | null;
  request: () => Promise<unknown>;
  refresh: () => Promise<void>;
}>();

const t = defineMessages(
  { open: '我在书柜前，打开格口', again: '再开一次', retry: '再试一次' },
  { open: 'I am here, open the cell', again: 'Open it again', retry: 'Try again' },
);

const { run, busy, error } = useAction(() => request().finally(refresh));
const label = computed(() => (visit.unlock === 'failed' ? t.retry : visit.unlock === 'opened' ? t.again : t.open));
const isOpen = computed(() => visit.unlock === 'opened' && visit.awaits_report);
</script>

<template>
  <CellGuide :visit="visit" :purpose="purpose" :way-out="wayOut" :phone="phone" :busy="busy">
    <ErrorNotice :error="error" />
    <VanButton :type="isOpen ? 'default' : 'primary'" :loading="busy || visit.unlock === 'opening'" @click="run">
      {{ label }}
    </VanButton>
  </CellGuide>
</template>
