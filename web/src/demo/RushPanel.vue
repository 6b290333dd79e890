<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../shared/api';
import { defineMessages } from '../shared/i18n';

const { rush } = defineProps<{ rush?: Schemas['DemoRush'] | null; busy: boolean }>();
const emit = defineEmits<{ start: [] }>();

const t = defineMessages(
  {
    title: '限时抢购',
    intro: '十秒后开抢，几百位虚拟顾客同时下单，几秒就抢光。顾客端会自动登录，试试你能不能抢到。',
    start: '来一场抢购',
    waiting: (buyers: number, stock: number) => `${buyers} 位虚拟顾客正等着抢 ${stock} 件商品…`,
    progress: (buyers: number, won: number, refused: number) =>
      `${buyers} 位虚拟顾客：${won} 人抢到，${refused} 人没抢到`,
    sale: '打开抢购页',
    live: '在后台看实况',
  },
  {
    title: 'Flash sale',
    intro:
      'After a ten-second countdown, hundreds of virtual buyers clear the stock in seconds. We sign the guest in, so see if you can beat them.',
    start: 'Start a rush',
    waiting: (buyers, stock) => `${buyers} virtual buyers are waiting for ${stock} items…`,
    progress: (buyers, won, refused) => `${buyers} virtual buyers: ${won} got one, ${refused} were turned away`,
    sale: 'Sale page',
    live: 'Watch in the console',
  },
);

const status = computed(() => {
  if (!rush) return t.intro;
  const { buyers, stock, won, refused } = rush;
  return rush.running && won + refused === 0 ? t.waiting(buyers, stock) : t.progress(buyers, won, refused);
});
</script>

<template>
  <section class="panel line" :aria-label="t.title">
    <div class="words">
      <h2>{{ t.title }}</h2>
      <p class="note">{{ status }}</p>
    </div>
    <div class="line actions">
      <template v-if="rush">
        <a class="button" :href="`/sales/${rush.sale_id}`" target="_blank">{{ t.sale }}</a>
        <a class="button" :href="`/admin/sales/${rush.sale_id}`" target="_blank">{{ t.live }}</a>
      </template>
      <button class="button main" :disabled="busy || rush?.running" @click="emit('start')">{{ t.start }}</button>
    </div>
    <div v-if="rush" class="crowd" aria-hidden="true">
      <i class="won" :style="{ width: `${(100 * rush.won) / rush.buyers}%` }" />
      <i :style="{ width: `${(100 * rush.refused) / rush.buyers}%` }" />
    </div>
  </section>
</template>

<style scoped>
.words {
  flex: 1 1 260px;
}

h2 {
  font-size: 15px;
}

.actions {
  justify-content: flex-start;
  gap: 8px;
}

.crowd {
  display: flex;
  width: 100%;
  height: 8px;
  overflow: hidden;
  border-radius: 4px;
  background: var(--paper);
}

i {
  background: var(--faint);
  transition: width 0.8s linear;
}

.won {
  background: var(--green);
}
</style>
