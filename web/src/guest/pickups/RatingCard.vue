<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import type { Pickup } from '../../shared/orders';
import type { OrderProps } from '../orders/orderProps';
import NoteField from '../ui/NoteField.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { order, refresh } = defineProps<OrderProps<Pickup>>();

const t = defineMessages(
  {
    ask: '给回收员打个分',
    thanks: '感谢您的评价',
    stars: (count: number) => `${count} 星`,
    comment: '说两句（选填）',
    example: '例如：很准时，称得也清楚',
    submit: '提交评价',
  },
  {
    ask: 'How was your collector?',
    thanks: 'Thanks for your rating',
    stars: (count) => plural(count, 'star'),
    comment: 'Comment (optional)',
    example: 'Such as: on time, and weighed it in front of me',
    submit: 'Send rating',
  },
);

const chosen = ref(0);
const comment = ref('');
const stars = computed(() => order.stars ?? chosen.value);

async function rate(): Promise<void> {
  const body = { stars: chosen.value, comment: comment.value.trim() || undefined };
  await unwrap(api.POST('/orders/{id}/rate', { ...at(order.id), body }));
  await refresh();
}
</script>

<template>
  <section class="card stack">
    <h2 class="centred">{{ order.stars ? t.thanks : t.ask }}</h2>
    <div class="centred">
      <button
        v-for="count in 5"
        :key="count"
        type="button"
        :class="{ lit: count <= stars }"
        :aria-label="t.stars(count)"
        :aria-pressed="count === stars"
        :disabled="Boolean(order.stars)"
        @click="chosen = count"
      >
        <LineIcon name="star" :size="30" />
      </button>
    </div>
    <p v-if="order.comment" class="muted centred">{{ order.comment }}</p>
    <SubmitForm v-if="chosen && !order.stars" :label="t.submit" :act="rate">
      <NoteField v-model="comment" :label="t.comment" :placeholder="t.example" />
    </SubmitForm>
  </section>
</template>

<style scoped>
button {
  padding: 4px 8px;
  color: var(--faint);
  line-height: 0;
}

.lit .line-icon {
  color: #d9962b;
  fill: currentColor;
}
</style>
