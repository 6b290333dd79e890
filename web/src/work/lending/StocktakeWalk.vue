<script setup lang="ts">
import { computed } from 'vue';
import type { Status } from '../../admin/ui/tone';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { toast } from '../../guest/ui/toast';
import { VanButton } from '../../guest/ui/vant';
import { messageOf } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import CellGrid from '../../staff/lending/CellGrid.vue';
import type { Book } from '../../staff/lending/useBookChoice';
import type { Cell, Grid } from '../../staff/records';
import StocktakeStep from './StocktakeStep.vue';
import { t } from './stocktakeWording';
import { differs, useStocktake } from './useStocktake';

const props = defineProps<{ cabinet: Grid }>();
const emit = defineEmits<{ saved: [] }>();

const { looks, lookAt, current, chosen, note, skip, save } = useStocktake(() => props.cabinet);
const differences = computed(() => looks.value.filter(differs).length);

const saving = useAction(async () => {
  await save();
  toast(t.saved);
  emit('saved');
});

function statusOf({ number }: Cell): Status {
  const look = lookAt(number);
  if (!look) return { label: t.marks.waiting, tone: 'quiet' };
  return differs(look) ? { label: t.marks.different, tone: 'warning' } : { label: t.marks.same, tone: 'good' };
}

function titleOf({ number, copy }: Cell): string | undefined {
  const look = lookAt(number);
  return (look ? look.book : copy)?.title;
}

function goTo(number: number): void {
  chosen.value = number;
  scrollTo({ top: 0 });
}
</script>

<template>
  <StocktakeStep
    v-if="current"
    :key="current.id"
    :cabinet="cabinet"
    :cell="current"
    @seen="(book?: Book) => current && note(current, book)"
    @skip="current && skip(current)"
  />
  <StateMessage
    v-else
    icon="check"
    :tone="differences > 0 ? 'warning' : 'good'"
    :title="t.allSeen"
    :text="differences > 0 ? t.differences(differences) : looks.length > 0 ? t.noDifference : undefined"
  />
  <NoticeBox v-if="saving.error.value" tone="bad" icon="alert">{{ messageOf(saving.error.value) }}</NoticeBox>
  <VanButton
    v-if="looks.length > 0"
    :type="current ? 'default' : 'primary'"
    :loading="saving.busy.value"
    @click="saving.run"
  >
    {{ current ? t.savePart(looks.length) : t.save }}
  </VanButton>
  <section class="card stack overview">
    <p class="muted">{{ t.progress(looks.length, cabinet.cells) }}</p>
    <CellGrid
      :cells="cabinet.grid"
      :chosen="current?.number"
      :status-of="statusOf"
      :title-of="titleOf"
      @choose="goTo"
    />
  </section>
</template>

<style scoped>
section.overview {
  padding: 10px;
}
</style>
