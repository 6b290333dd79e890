<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { formatSpan } from '../../shared/time';
import type { KeptCode } from './keptCodes';

defineProps<{ kept: KeptCode }>();

const t = defineMessages(
  {
    titles: { room: '开门密码', street: '大门密码' },
    how: '在门锁上输入，再按 # 键',
    valid: (span: string) => `${span} 有效`,
  },
  {
    titles: { room: 'Keypad code', street: 'Keypad code for the street door' },
    how: 'Type it on the lock, then press #',
    valid: (span) => `Works ${span}`,
  },
);
</script>

<template>
  <div class="code centred tone-good" role="group" :aria-label="t.titles[kept.door]">
    <p>{{ t.titles[kept.door] }}</p>
    <p class="digits figure">{{ kept.code.replace(/\d{4}(?=\d)/g, '$& ') }}</p>
    <strong>{{ t.how }}</strong>
    <p class="valid">{{ t.valid(formatSpan(kept.valid_from, kept.valid_until, kept.zone)) }}</p>
  </div>
</template>

<style scoped>
.code {
  padding: 18px 12px;
  border-radius: 12px;
}

.digits {
  font-size: 40px;
  font-weight: 700;
  letter-spacing: 2px;
  line-height: 1.4;
}

.valid {
  margin-top: 4px;
  font-size: 13px;
}
</style>
