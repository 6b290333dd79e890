<!-- For a tablet on a cabinet. Strangers handle it all day, so nothing here leads anywhere else. -->
<script setup lang="ts">
import { watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import { defineMessages, otherLanguage, switchLanguage } from '../../shared/i18n';
import { keypadKey } from './keypadKey';
import KeypadMessage from './KeypadMessage.vue';
import KeypadScreen from './KeypadScreen.vue';

const { newKey } = defineProps<{ newKey: string }>();

const t = defineMessages(
  { title: '取书键盘', notSetUp: { title: '这个键盘还没有设置', text: '请工作人员在这台平板上打开书柜的键盘链接。' } },
  {
    title: 'Pickup keypad',
    notSetUp: { title: 'This keypad is not set up', text: 'Staff: open the cabinet’s keypad link on this tablet.' },
  },
);

if (newKey) {
  keypadKey.value = newKey;
  void useRouter().replace('/keypad');
}
watchEffect(() => (document.title = t.title));
</script>

<template>
  <!-- A touched button takes no focus, or Enter on a keyboard would press it again. -->
  <div class="keypad" @contextmenu.prevent @mousedown.prevent>
    <button class="language" :lang="otherLanguage.lang" @click="switchLanguage">{{ otherLanguage.name }}</button>
    <KeypadMessage v-if="!keypadKey" icon="sliders" v-bind="t.notSetUp" />
    <KeypadScreen v-else-if="!newKey" :key="keypadKey" :secret="keypadKey" />
  </div>
</template>

<style scoped>
/* Everything inside is sized in ems, so that it fills any screen either way up. */
.keypad {
  position: fixed;
  inset: 0;
  display: grid;
  padding: 1.2em;
  overflow: auto;
  background: var(--paper);
  font-size: min(4.2vw, 2.35vh);
  user-select: none;
  -webkit-user-select: none;
}

@media (orientation: landscape) {
  .keypad {
    font-size: min(2.2vw, 3.6vh);
  }
}

.language {
  position: absolute;
  top: 0.9em;
  right: 0.9em;
  padding: 0.5em 1em;
  border: 1px solid var(--line);
  border-radius: 2em;
  background: var(--card);
  font-size: 0.85em;
}
</style>
