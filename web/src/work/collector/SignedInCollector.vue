<!-- Keeps the duty and the offers going on whichever of the collector's pages is open. -->
<script setup lang="ts">
import { computed } from 'vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { VanButton } from '../../guest/ui/vant';
import { problemOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { loadWords } from '../../shared/loadWording';
import LoadState from '../ui/LoadState.vue';
import CollectorFrame from './CollectorFrame.vue';
import { provideShift } from './shift';
import SignOutButton from './SignOutButton.vue';
import { useAssignmentNews } from './useAssignmentNews';

const t = defineMessages(
  { title: '回收员', unenrolled: { title: '这个账号还不是回收员', text: '请让门店登记你的手机号，再点重试。' } },
  {
    title: 'Collector',
    unenrolled: {
      title: 'You are not a collector yet',
      text: 'Ask the shop to enrol your phone number, then try again.',
    },
  },
);

const { me, offers } = provideShift();
useAssignmentNews(() => offers.claimed);

const unenrolled = computed(() => problemOf(me.error.value)?.code === 'not_a_collector');
</script>

<template>
  <RouterView v-if="me.data.value && !unenrolled" :key="$route.path" />
  <CollectorFrame v-else :title="t.title">
    <StateMessage v-if="unenrolled" icon="person" v-bind="t.unenrolled">
      <VanButton type="primary" :loading="me.loading.value" @click="me.reload">{{ loadWords.retry }}</VanButton>
      <SignOutButton />
    </StateMessage>
    <LoadState v-else :load="me" />
  </CollectorFrame>
</template>
