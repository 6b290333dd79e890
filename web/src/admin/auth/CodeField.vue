<script setup lang="ts">
// The six digits from an authenticator app.
import { computed, onMounted, useTemplateRef } from 'vue';
import { defineMessages } from '../../shared/i18n';
import TextField from '../form/TextField.vue';

const code = defineModel<string>({ required: true });

const t = defineMessages(
  { label: '动态验证码', rule: '请输入 6 位数字' },
  { label: 'Six-digit code', rule: 'Type the six digits' },
);

// The apps show it as "123 456".
const digits = computed({ get: () => code.value, set: (typed) => (code.value = typed.replace(/\s/g, '')) });
const field = useTemplateRef('field');
onMounted(() => field.value?.$el.querySelector('input').focus());
</script>

<template>
  <TextField
    ref="field"
    v-model="digits"
    :label="t.label"
    field="code"
    autocomplete="one-time-code"
    :complaint="/^\d{6}$/.test(code) ? undefined : t.rule"
    required
  />
</template>
