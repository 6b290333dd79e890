<script setup lang="ts">
// A button that calls the server and reports how it went, after asking first if there is a `question`.
import { NButton, useDialog, useMessage } from 'naive-ui';
import { messageOf } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { words } from '../words';

const props = defineProps<{ label: string; action: () => Promise<unknown>; question?: string; done?: string }>();
const dialog = useDialog();
const message = useMessage();
const { busy, error, run } = useAction(() => props.action());

async function runAndReport(): Promise<void> {
  await run();
  if (error.value) message.error(messageOf(error.value));
  else if (props.done) message.success(props.done);
}

function start(): void {
  if (!props.question) return void runAndReport();
  dialog.warning({
    title: props.label,
    content: props.question,
    positiveText: props.label,
    negativeText: words.cancel,
    onPositiveClick: () => void runAndReport(),
  });
}
</script>

<template>
  <NButton size="small" :loading="busy" @click="start">{{ label }}</NButton>
</template>
