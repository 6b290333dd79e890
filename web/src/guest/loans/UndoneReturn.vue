<!-- Warns a member who may think that the book is back. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import type { Loan } from '../../shared/orders';
import CallLink from '../ui/CallLink.vue';
import NoticeBox from '../ui/NoticeBox.vue';

defineProps<{ order: Loan }>();

const t = defineMessages(
  {
    failed: { title: '抱歉，格口没有打开', text: '书还没有还上。请再试一次，或换一个书柜。' },
    empty: { title: '上次还书没有成功', text: '格口里没有发现这本书。请重新还书；如果确实放进去了，可以申诉。' },
  },
  {
    failed: {
      title: 'Sorry, the cell did not open',
      text: 'The book is not returned yet. Try again, or use another cabinet.',
    },
    empty: {
      title: 'Your last return did not count',
      text: 'The book was not found in the cell. Return it again, or dispute this if you did put it in.',
    },
  },
);
</script>

<template>
  <NoticeBox v-if="order.tried_return && order.can_return && order.state !== 'disputed'" tone="bad" icon="alert">
    <strong>{{ t[order.unlock === 'failed' ? 'failed' : 'empty'].title }}</strong>
    <p>{{ t[order.unlock === 'failed' ? 'failed' : 'empty'].text }}</p>
    <CallLink />
  </NoticeBox>
</template>
