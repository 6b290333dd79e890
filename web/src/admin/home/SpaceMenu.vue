<script setup lang="ts">
import { NButton, NDropdown } from 'naive-ui';
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { asked, type FormAction } from '../../staff/action';
import { t } from './timelineWording';

const props = defineProps<{ name: string; actions: FormAction[] }>();
const options = computed(() => props.actions.map(({ label }, key) => ({ label, key })));
</script>

<template>
  <NDropdown
    v-if="actions.length > 0"
    trigger="click"
    placement="bottom-start"
    :options="options"
    @select="(key: number) => (asked = actions[key])"
  >
    <NButton quaternary circle size="small" :aria-label="t.actions(name)"><LineIcon name="more" :size="18" /></NButton>
  </NDropdown>
</template>
