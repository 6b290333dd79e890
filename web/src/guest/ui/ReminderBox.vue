<!-- News that follows the guest from page to page. They can dismiss it, unless it is `lasting`. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import NoticeBox from './NoticeBox.vue';
import type { Tone } from './tone';

defineProps<{ tone: Tone; to: string; lasting?: boolean }>();
const emit = defineEmits<{ dismiss: [] }>();

const t = defineMessages({ view: '查看', dismiss: '关闭提醒' }, { view: 'View', dismiss: 'Dismiss' });
</script>

<template>
  <NoticeBox :tone="tone" icon="bell">
    <slot />
    <template #action>
      <RouterLink class="link" :to="to">{{ t.view }}</RouterLink>
      <button v-if="!lasting" :aria-label="t.dismiss" @click="emit('dismiss')">
        <LineIcon name="close" :size="16" />
      </button>
    </template>
  </NoticeBox>
</template>

<style scoped>
button {
  display: grid;
  flex: none;
  place-items: center;
  width: 40px;
  height: 40px;
  margin: -10px -10px -10px -4px;
}
</style>
