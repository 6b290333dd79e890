<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { Schemas } from '../shared/api';
import { defineMessages } from '../shared/i18n';
import LineIcon from '../shared/LineIcon.vue';
import OutputTile from './OutputTile.vue';

const SPEECH_SHOWN_MS = 30_000;

const { device } = defineProps<{ device: Schemas['VirtualDevice'] }>();
const emit = defineEmits<{ plug: [pluggedIn: boolean] }>();

const t = defineMessages(
  { online: '在线', connecting: '连接中', unplugged: '已拔掉', unplug: '拔掉', plug: '插上' },
  { online: 'Online', connecting: 'Connecting', unplugged: 'Unplugged', unplug: 'Unplug', plug: 'Plug in' },
);

const state = computed(() => (!device.plugged_in ? 'unplugged' : device.connected ? 'online' : 'connecting'));

// Only what is said while the visitor watches is shown, and for about as long as they would remember it.
const speech = ref<string>();
let silence: ReturnType<typeof setTimeout> | undefined;
watch(
  () => device.outputs.map((output) => output.said ?? '').join(''),
  (words) => {
    speech.value = words;
    clearTimeout(silence);
    silence = setTimeout(() => (speech.value = undefined), SPEECH_SHOWN_MS);
  },
);
</script>

<template>
  <article class="panel" :class="state" :aria-label="device.name" :style="{ '--outputs': device.outputs.length }">
    <header class="line">
      <div>
        <h3>{{ device.name }}</h3>
        <p class="state note">{{ t[state] }}</p>
      </div>
      <button class="button" :class="{ main: !device.plugged_in }" @click="emit('plug', !device.plugged_in)">
        {{ device.plugged_in ? t.unplug : t.plug }}
      </button>
    </header>
    <ul>
      <OutputTile v-for="output in device.outputs" :key="output.channel" :output="output" />
    </ul>
    <p v-if="speech" class="speech"><LineIcon name="speaker" :size="16" />{{ speech }}</p>
  </article>
</template>

<style scoped>
article {
  display: grid;
  flex: 1 1 max(190px, var(--outputs) * 72px);
  align-content: start;
  gap: 10px;
  padding: 12px;
}

header {
  flex-wrap: nowrap;
}

h3 {
  font-size: 14px;
}

.button {
  padding: 5px 10px;
  font-size: 13px;
}

.state::before {
  content: '';
  display: inline-block;
  width: 7px;
  height: 7px;
  margin: 0 6px 1px 0;
  border-radius: 50%;
  background: var(--amber);
}

.online .state::before {
  background: var(--green);
}

.unplugged .state::before {
  background: var(--red);
}

ul {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(60px, 1fr));
  gap: 6px;
  list-style: none;
}

.unplugged ul {
  opacity: 0.4;
}

.speech {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 6px 10px;
  border-radius: 10px;
  background: var(--amber-soft);
  color: var(--amber);
  font-size: 12px;
}
</style>
