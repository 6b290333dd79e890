<!-- One cell of a stocktake: open it, look, and say what is there. -->
<script setup lang="ts">
import { ref } from 'vue';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { VanButton } from '../../guest/ui/vant';
import { messageOf } from '../../shared/api';
import { cellName } from '../../shared/lendingWording';
import { useAction } from '../../shared/useAction';
import { asked } from '../../staff/action';
import { unlockCell } from '../../staff/lending/cellActions';
import { describeRecord, recordedBook, useOtherBook } from '../../staff/lending/counting';
import { t as stock } from '../../staff/lending/stockWording';
import type { Book } from '../../staff/lending/useBookChoice';
import type { Cabinet, Cell } from '../../staff/records';
import { t } from './stocktakeWording';

const props = defineProps<{ cabinet: Cabinet; cell: Cell }>();
const emit = defineEmits<{ seen: [book?: Book]; skip: [] }>();

const isOpen = ref(false);
const open = useAction(async () => {
  await unlockCell(props.cell);
  isOpen.value = true;
});

function askWhichBook(): void {
  asked.value = {
    label: stock.findings.another,
    subject: cellName(props.cell.number),
    effect: describeRecord(props.cell),
    form() {
      const other = useOtherBook(props.cabinet, props.cell);
      return { fields: other.fields, send: async () => emit('seen', await other.book()) };
    },
  };
}
</script>

<template>
  <section class="card stack" :aria-label="cellName(cell.number)">
    <div class="centred">
      <h2>{{ cellName(cell.number) }}</h2>
      <p>{{ describeRecord(cell) }}</p>
    </div>
    <NoticeBox v-if="isOpen" class="opened" tone="good" icon="unlocked">{{ t.opened }}</NoticeBox>
    <VanButton v-else type="primary" :loading="open.busy.value" @click="open.run">{{ t.open }}</VanButton>
    <NoticeBox v-if="open.error.value" tone="bad" icon="alert">{{ messageOf(open.error.value) }}</NoticeBox>
    <div class="answers">
      <VanButton :type="isOpen ? 'primary' : 'default'" @click="emit('seen', recordedBook(cell))">
        {{ stock.findings.recorded }}
      </VanButton>
      <VanButton v-if="cell.copy" @click="emit('seen')">{{ stock.findings.empty }}</VanButton>
      <VanButton @click="askWhichBook">{{ stock.findings.another }}</VanButton>
    </div>
    <button type="button" class="muted skip" @click="emit('skip')">{{ t.skip }}</button>
  </section>
</template>

<style scoped>
h2 {
  font-size: 26px;
}

/* As tall as the button that it replaces, so that the answers stay under the thumb. */
.opened {
  min-height: var(--van-button-default-height);
}

.answers {
  --van-button-normal-font-size: 15px;
  --van-button-normal-padding: 0 4px;

  display: grid;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  gap: 8px;
}

.skip {
  padding: 6px;
}
</style>
