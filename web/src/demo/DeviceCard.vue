<script setup lang="ts">
import { ref, watch } from 'vue';
import type { Schemas } from '../shared/api';
import LineIcon from '../shared/LineIcon.vue';
import OutputTile from './OutputTile.vue';
import PlugHeader from './PlugHeader.vue';

const SPEECH_SHOWN_MS = 30_000;

const { device } = defineProps<{ device: Schemas['VirtualDevice'] }>();
const emit = defineEmits<{ plug: [pluggedIn: boolean] }>();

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
  <article
    class="panel"
    :class="{ unplugged: !device.plugged_in }"
    :aria-label="device.name"
    :style="{ '--outputs': device.outputs.length }"
  >
    <PlugHeader
      :name="device.name"
      :plugged-in="device.plugged_in"
      :connected="device.connected"
      @plug="emit('plug', $event)"
    />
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

ul {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(60px, 1fr));
  gap: 6px;
  list-style: none;
}

.unplugged ul {
  filter: grayscale(1);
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
