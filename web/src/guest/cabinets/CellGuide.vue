<!-- Which cell to go to and what to do there, to take a book out or to put one in. The slot is for its button. -->
<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { cellName } from '../../shared/lendingWording';
import CallButton from '../ui/CallButton.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import CabinetPicture from './CabinetPicture.vue';

/** What a loan and a member's own book both say about their cell. */
export type CellVisit = Pick<
  Schemas['SharedCopy'],
  'cabinet_name' | 'cabinet_cells' | 'cell' | 'unlock' | 'awaits_report'
>;

const { visit, busy } = defineProps<{
  visit: CellVisit;
  purpose: 'take' | 'put';
  /** What the guest can do if the lock fails. */
  wayOut: string;
  phone?: string | null;
  /** An unlock is being asked for, so the last one's outcome is old news. */
  busy?: boolean;
}>();

const t = defineMessages(
  {
    opening: (cell: number) => `正在打开 ${cell} 号格口…`,
    opened: (cell: number) => `${cell} 号格口已打开`,
    take: '请取出图书，再关好柜门。',
    put: '请把书放进去，再关好柜门。',
    waiting: '已经关好了？正在等书柜确认，这里会自动更新。',
    stillInside: '柜门关上了，但书还在里面。请重新打开，把书取走。',
    failed: '抱歉，格口没有打开',
  },
  {
    opening: (cell) => `Opening cell ${cell}…`,
    opened: (cell) => `Cell ${cell} is open`,
    take: 'Take the book, then close the door.',
    put: 'Put the book in, then close the door.',
    waiting: 'Closed it already? This page updates when the cabinet confirms.',
    stillInside: 'The door closed with the book still inside. Open it again to take the book.',
    failed: 'Sorry, the cell did not open',
  },
);

const stillInside = computed(() => !busy && visit.unlock === 'opened' && !visit.awaits_report);
const unlock = computed(() => (busy ? 'opening' : stillInside.value ? undefined : visit.unlock));
</script>

<template>
  <template v-if="visit.cell && visit.cabinet_cells">
    <div class="centred" role="status">
      <p class="muted">{{ visit.cabinet_name }}</p>
      <h2>{{ unlock === 'opening' || unlock === 'opened' ? t[unlock](visit.cell) : cellName(visit.cell) }}</h2>
      <p v-if="unlock === 'opened'">{{ t[purpose] }}</p>
    </div>
    <CabinetPicture :cells="visit.cabinet_cells" :lit="visit.cell" :unlock="unlock" />
  </template>
  <p v-if="unlock === 'opened'" class="muted centred">{{ t.waiting }}</p>
  <NoticeBox v-if="stillInside && purpose === 'take'" tone="warning">{{ t.stillInside }}</NoticeBox>
  <NoticeBox v-if="unlock === 'failed'" tone="bad" icon="alert">
    <strong>{{ t.failed }}</strong>
    <p>{{ wayOut }}</p>
  </NoticeBox>
  <slot />
  <CallButton v-if="unlock === 'failed'" :phone="phone" />
</template>

<style scoped>
h2 {
  font-size: 22px;
}
</style>
