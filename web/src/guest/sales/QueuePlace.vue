<script setup lang="ts">
import { defineMessages, plural } from '../../shared/i18n';
import { VanLoading } from '../ui/vant';

defineProps<{ position?: number | null }>();

const t = defineMessages(
  {
    queued: '正在排队',
    next: '下一位就是您',
    ahead: (count: number) => `前面还有 ${count} 人`,
    text: '不用再点，刷新或离开这一页也不会丢掉位置。',
  },
  {
    queued: 'You are in the queue',
    next: 'You are next',
    ahead: (count) => `${plural(count, 'person', 'people')} ahead of you`,
    text: 'You keep your place if you reload or leave this page.',
  },
);
</script>

<template>
  <section class="card row" role="status">
    <VanLoading color="var(--green)" size="32" aria-hidden="true" />
    <div class="grow">
      <h2>{{ !position ? t.queued : position === 1 ? t.next : t.ahead(position - 1) }}</h2>
      <p class="muted">{{ t.text }}</p>
    </div>
  </section>
</template>

<style scoped>
section {
  gap: 16px;
}

h2 {
  font-size: 18px;
}
</style>
