<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { VanPopup } from './vant';

defineProps<{ show: boolean; title: string }>();
const emit = defineEmits<{ close: [] }>();

const t = defineMessages({ close: '关闭' }, { close: 'Close' });
</script>

<template>
  <VanPopup
    class="bottom-sheet"
    :show="show"
    :aria-label="title"
    :close-on-click-overlay="false"
    position="bottom"
    teleport="body"
    round
    safe-area-inset-bottom
    @click-overlay="emit('close')"
    @keydown.esc="emit('close')"
  >
    <div class="content stack">
      <div class="row">
        <h2 class="grow">{{ title }}</h2>
        <button class="close" :aria-label="t.close" @click="emit('close')"><LineIcon name="close" /></button>
      </div>
      <slot />
    </div>
  </VanPopup>
</template>

<style scoped>
:global(.van-popup.bottom-sheet) {
  right: 0;
  max-width: var(--column);
  margin: 0 auto;
}

.content {
  padding: 14px 20px 24px;
}

h2 {
  font-size: 19px;
}

.close {
  display: grid;
  place-items: center;
  width: 44px;
  height: 44px;
  margin-right: -12px;
  color: var(--muted);
}
</style>
