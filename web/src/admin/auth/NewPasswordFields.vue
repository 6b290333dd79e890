<script setup lang="ts">
import { ref } from 'vue';
import { defineMessages } from '../../shared/i18n';
import TextField from '../form/TextField.vue';

const SHORTEST = 10;

const password = defineModel<string>({ required: true });
defineProps<{ label: string; field: string }>();
const repeated = ref('');

const t = defineMessages(
  { rule: `至少 ${SHORTEST} 个字符`, repeat: '再输入一次', different: '两次输入的密码不一致' },
  { rule: `At least ${SHORTEST} characters`, repeat: 'Type it again', different: 'The two passwords differ' },
);
</script>

<template>
  <TextField
    v-model="password"
    :label="label"
    :field="field"
    autocomplete="new-password"
    :hint="t.rule"
    :complaint="[...password].length < SHORTEST ? t.rule : undefined"
    required
  />
  <TextField
    v-model="repeated"
    :label="t.repeat"
    autocomplete="new-password"
    :complaint="repeated === password ? undefined : t.different"
    required
  />
</template>
