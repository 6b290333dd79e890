<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui';
import { copyText } from '../../shared/copyText';
import { defineMessages } from '../../shared/i18n';

const props = defineProps<{ text: string; label?: string }>();
const message = useMessage();

const t = defineMessages({ copy: '复制' }, { copy: 'Copy' });

async function copy(): Promise<void> {
  const outcome = await copyText(props.text);
  message.create(outcome.message, { type: outcome.copied ? 'success' : 'warning' });
}
</script>

<template>
  <NButton size="small" @click="copy">{{ label ?? t.copy }}</NButton>
</template>
