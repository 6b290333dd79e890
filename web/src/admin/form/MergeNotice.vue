<script setup lang="ts">
// Explains a save that was refused because someone else had saved first.
import { NAlert } from 'naive-ui';
import { computed, reactive, watch } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { joinNames } from '../../shared/vocabulary';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf } from '../words';
import { useLabels } from './form';
import type { Clash, Edit } from './useEdit';

type Whose = keyof typeof t.whose;

const props = defineProps<{ edit: Edit }>();

const t = defineMessages(
  {
    title: '你编辑的时候，有人先保存了',
    advice: '你的修改还没有保存，但填写的内容都在。请核对后再保存一次。',
    taken: (labels: string) => `已并入对方的修改：${labels}`,
    clashes: '你们都改了下面这些内容。切换可以在表单里查看对方填的是什么。',
    whose: { mine: '用我的', theirs: '用对方的' },
    other: '其他内容',
  },
  {
    title: 'Someone else saved this while you were editing',
    advice: 'Your changes are not saved yet, but everything that you typed is still here. Check it, then save again.',
    taken: (labels) => `Their changes were brought in: ${labels}`,
    clashes: 'You both changed these. Switch to see their value in the form.',
    whose: { mine: 'Keep mine', theirs: 'Use theirs' },
    other: 'Other details',
  },
);

const findLabel = useLabels();
const labelOf = (key: string) => findLabel(key) ?? t.other;
const merge = computed(() => props.edit.merge.value);
const kept = reactive(new Map<string, Whose>());

watch(merge, (next) => {
  kept.clear();
  if (next) scrollTo({ top: 0 });
});

function keep(clash: Clash, whose: Whose): void {
  clash.swap();
  kept.set(clash.key, whose);
}
</script>

<template>
  <NAlert v-if="merge" type="warning" :title="t.title">
    <div class="stack notice">
      <p>{{ t.advice }}</p>
      <p v-if="merge.taken.length > 0">{{ t.taken(joinNames([...new Set(merge.taken.map(labelOf))])) }}</p>
      <p v-if="merge.clashes.length > 0">{{ t.clashes }}</p>
      <div v-for="clash in merge.clashes" :key="clash.key" class="row">
        <SegmentedChoice
          :model-value="kept.get(clash.key) ?? 'mine'"
          :options="optionsOf(t.whose)"
          size="small"
          @update:model-value="keep(clash, $event)"
        />
        <span class="strong">{{ labelOf(clash.key) }}</span>
      </div>
    </div>
  </NAlert>
</template>

<style scoped>
.notice {
  gap: 8px;
}
</style>
