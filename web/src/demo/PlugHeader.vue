<!-- A virtual device's name, whether it is connected, and its plug. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../shared/i18n';

const { pluggedIn, connected } = defineProps<{ name: string; pluggedIn: boolean; connected: boolean }>();
const emit = defineEmits<{ plug: [pluggedIn: boolean] }>();

const t = defineMessages(
  { online: '在线', connecting: '连接中', unplugged: '已拔掉', unplug: '拔掉', plug: '插上' },
  { online: 'Online', connecting: 'Connecting', unplugged: 'Unplugged', unplug: 'Unplug', plug: 'Plug in' },
);

const state = computed(() => (!pluggedIn ? 'unplugged' : connected ? 'online' : 'connecting'));
</script>

<template>
  <header class="line">
    <div>
      <h3>{{ name }}</h3>
      <p class="state note" :class="state">{{ t[state] }}<slot /></p>
    </div>
    <button class="button small" :class="{ main: !pluggedIn }" @click="emit('plug', !pluggedIn)">
      {{ pluggedIn ? t.unplug : t.plug }}
    </button>
  </header>
</template>

<style scoped>
header {
  flex-wrap: nowrap;
}

h3 {
  font-size: 14px;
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

.online::before {
  background: var(--green);
}

.unplugged::before {
  background: var(--red);
}
</style>
