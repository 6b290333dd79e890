<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../shared/api';
import { defineMessages } from '../shared/i18n';
import LineIcon from '../shared/LineIcon.vue';
import { joinNames, roleName } from '../shared/vocabulary';

const { output } = defineProps<{ output: Schemas['VirtualDevice']['outputs'][number] }>();

const t = defineMessages(
  {
    open: '已打开',
    locked: '已上锁',
    on: '已开启',
    off: '已关闭',
    ready: '待命',
    cupboard: '柜门',
    shared: (count: number) => `${count} 处共用`,
  },
  {
    open: 'Open',
    locked: 'Locked',
    on: 'On',
    off: 'Off',
    ready: 'Ready',
    cupboard: 'Cupboard door',
    shared: (count) => `${count} spaces`,
  },
);

const kind = computed(() => (output.role === 'street_door' ? 'door' : output.role));
/** A door that leads to no space has goods behind it. */
const name = computed(() =>
  output.role === 'door' && output.spaces.length === 0 ? t.cupboard : roleName(output.role),
);
const state = computed(() => {
  if (kind.value === 'speaker' || kind.value === 'sensor') return t.ready;
  if (kind.value === 'door') return output.on ? t.open : t.locked;
  return output.on ? t.on : t.off;
});
</script>

<template>
  <li :class="[kind, { on: output.on }]">
    <span v-if="kind === 'door'" class="frame" aria-hidden="true"><i /></span>
    <LineIcon v-else :name="kind === 'sensor' ? 'wifi' : kind" :size="30" />
    <strong>{{ name }}</strong>
    <span v-if="output.spaces.length > 2" :title="joinNames(output.spaces)">{{ t.shared(output.spaces.length) }}</span>
    <span v-else-if="output.spaces.length > 0">{{ joinNames(output.spaces) }}</span>
    <span>{{ state }}</span>
  </li>
</template>

<style scoped>
li {
  display: flex;
  flex-direction: column;
  align-items: center;
  padding: 10px 4px 6px;
  border-radius: 10px;
  background: var(--paper);
  color: var(--muted);
  font-size: 12px;
  line-height: 1.35;
  text-align: center;
  transition: 0.3s;
}

strong {
  margin-top: 4px;
}

.on {
  background: var(--green);
  color: var(--card);
}

.light.on {
  background: radial-gradient(circle at 50% 24px, #ffd978, var(--amber-soft) 42px);
  color: var(--amber);
}

.frame {
  width: 21px;
  height: 30px;
  border: 2px solid;
  border-radius: 3px 3px 0 0;
  background: #ffd978;
  perspective: 70px;
}

/* The leaf swings on its hinge, and the light of the room shows behind it. */
.frame i {
  display: block;
  height: 100%;
  background: radial-gradient(circle at 76% 55%, var(--muted) 1.5px, var(--line) 2px);
  transform-origin: left;
  transition: transform 0.5s;
}

.on .frame i {
  background: var(--card);
  transform: rotateY(-72deg);
}
</style>
