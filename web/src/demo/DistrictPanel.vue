<script setup lang="ts">
import type { Schemas } from '../shared/api';
import { defineMessages } from '../shared/i18n';
import LineIcon from '../shared/LineIcon.vue';

defineProps<{ district: Schemas['DemoDistrict']; busy: boolean }>();
const emit = defineEmits<{ request: [] }>();

const t = defineMessages(
  {
    title: '上门回收',
    intro: '下一单，看虚拟回收员接单、上门、称重。想自己接单，就登录回收员端，打开「假装我在门店」再上线：',
    request: '下一单试试',
    collector: '打开回收员端',
    doing: { roaming: '在附近转悠', deciding: '正在看新单', riding: '正在上门' },
    offDuty: '休息中',
  },
  {
    title: 'Doorstep recycling',
    intro:
      'Ask for a pickup, and a virtual collector accepts, rides over and weighs it. To collect it yourself, turn on “pretend I am at the shop” in the collector app and go on duty. Sign in with ',
    request: 'Ask for a pickup',
    collector: 'Collector app',
    doing: { roaming: 'Roaming', deciding: 'Looking at an offer', riding: 'On the way' },
    offDuty: 'Off duty',
  },
);
</script>

<template>
  <section class="panel line" :aria-label="t.title">
    <div class="words">
      <h2>{{ t.title }}</h2>
      <p class="note">
        {{ t.intro }}<b>{{ district.collector_phone }}</b>
      </p>
    </div>
    <div class="line actions">
      <a class="button" href="/work/collector" target="_blank">{{ t.collector }}</a>
      <button class="button main in-phone" :disabled="busy" @click="emit('request')">{{ t.request }}</button>
      <a class="button main in-tab" href="/pickups" target="_blank">{{ t.request }}</a>
    </div>
    <ul>
      <li v-for="{ name, on_duty, doing } in district.collectors" :key="name" :class="on_duty && doing">
        <LineIcon name="truck" :size="18" />{{ name }} · {{ on_duty ? t.doing[doing] : t.offDuty }}
      </li>
    </ul>
  </section>
</template>

<style scoped>
.words {
  flex: 1 1 260px;
}

h2 {
  font-size: 15px;
}

b {
  color: var(--ink);
  user-select: all;
}

.actions {
  gap: 8px;
}

/* `GuestPhone` is hidden on narrow screens. */
@media (max-width: 1000px) {
  .in-phone {
    display: none;
  }
}

@media (min-width: 1001px) {
  .in-tab {
    display: none;
  }
}

ul {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: 6px;
  width: 100%;
}

li {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 6px 10px;
  border-radius: 9px;
  background: var(--paper);
  color: var(--muted);
  font-size: 13px;
}

.deciding {
  background: var(--amber-soft);
  color: var(--amber);
}

.riding {
  background: var(--green-soft);
  color: var(--green-dark);
}
</style>
