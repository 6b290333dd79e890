<script setup lang="ts">
import { copyText } from '../../shared/copyText';
import { defineMessages } from '../../shared/i18n';
import { toast } from './toast';

const { text } = defineProps<{ label: string; text: string }>();

const t = defineMessages({ copy: '复制' }, { copy: 'Copy' });

const copy = async () => toast((await copyText(text)).message);
</script>

<template>
  <div class="copy-line row" role="group" :aria-label="label">
    <div class="grow">
      <p class="muted">{{ label }}</p>
      <strong>{{ text }}</strong>
    </div>
    <button class="link" type="button" @click="copy">{{ t.copy }}</button>
  </div>
</template>

<style scoped>
.copy-line {
  padding: 10px 14px;
  border-radius: 12px;
  background: var(--paper);
}

strong {
  font-weight: 600;
  user-select: all;
}

button {
  height: 44px;
  padding-left: 8px;
}
</style>
