<!-- Where WeChat sends the guest back to, with a code that says who they are. -->
<script setup lang="ts">
import { useRoute, useRouter } from 'vue-router';
import { api, ApiError, messageOf, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { signInWithTicket } from '../account/signIn';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { endTrip, resume } from './oauth';

const t = defineMessages(
  { failed: '微信授权没有完成', stale: '这个链接已失效，请返回后重试。', back: '返回' },
  {
    failed: 'WeChat did not confirm who you are',
    stale: 'This link is out of date. Please try again.',
    back: 'Go back',
  },
);

const router = useRouter();
const { code, state } = useRoute().query;
const trip = endTrip(state);

const { error } = useLoad(async () => {
  if (!trip || typeof code !== 'string') throw new ApiError(t.stale);
  const { credential, ticket } = await unwrap(api.POST('/auth/wechat', { body: { app: 'official', code } }));
  if (credential) token.value = credential.token;
  if (ticket) signInWithTicket(ticket);
  else resume(trip.errand);
  await router.replace(trip.path);
});
</script>

<template>
  <PageFrame :back="trip?.path ?? '/'">
    <StateMessage v-if="error" icon="alert" tone="warning" :title="t.failed" :text="messageOf(error)">
      <VanButton type="primary" :to="trip?.path ?? '/'" replace>{{ t.back }}</VanButton>
    </StateMessage>
    <LoadState v-else :error="undefined" />
  </PageFrame>
</template>
