<!-- What a guest's friend sees. The token follows the # of the address, which keeps it out of every log. -->
<script setup lang="ts">
import { computed, watch } from 'vue';
import { api, problemOf, unwrap, type Call, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatSpan } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import { requireSignIn } from '../account/signIn';
import { rememberContact } from '../shops/contact';
import CallLink from '../ui/CallLink.vue';
import DetailLine from '../ui/DetailLine.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import DoorControls from './DoorControls.vue';
import { forgetCode } from './keptCodes';
import OfflineCode from './OfflineCode.vue';

const { token } = defineProps<{ token: string }>();

const t = defineMessages(
  {
    title: '朋友邀请您开门',
    ended: { title: '这次使用已经结束', text: '开门链接随之失效。' },
    withdrawn: { title: '这个链接已失效', text: '可能已被收回，或复制得不完整。请让朋友重新发一个。' },
  },
  {
    title: 'A friend shared their door',
    ended: { title: 'This visit is over', text: 'The link no longer opens the door.' },
    withdrawn: {
      title: 'This link no longer works',
      text: 'It was withdrawn, or only part of it was copied. Ask your friend for a new one.',
    },
  },
);

const {
  data: visit,
  error,
  reload,
} = useLoad(async () => {
  const answer = await unwrap(api.POST('/door-links/view', { body: { token } }));
  rememberContact(answer.shop);
  return answer;
});
usePolling(reload, () => (visit.value?.unlock?.state === 'opening' && !error.value ? 1000 : 15_000));

const deadEnd = computed(() => {
  const problem = problemOf(error.value);
  if (problem?.code === 'ended') return t.ended;
  return problem?.status === 404 || problem?.field === 'token' ? t.withdrawn : undefined;
});

watch(deadEnd, (ended) => ended && forgetCode(token));

/** A guarded door needs to know who the friend is. */
function signingInIfAsked<T>(request: () => Call<T>): Promise<T> {
  return unwrap(request()).catch(async (refusal: unknown) => {
    if (problemOf(refusal)?.code === 'sign_in_required' && (await requireSignIn())) return unwrap(request());
    throw refusal;
  });
}

const open = (door: Schemas['Door']) => signingInIfAsked(() => api.POST('/door-links/open', { body: { token, door } }));
const requestCode = (door: Schemas['Door']) =>
  signingInIfAsked(() => api.POST('/door-links/keypad-code', { body: { token, door } }));
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <StateMessage v-if="deadEnd" icon="locked" v-bind="deadEnd"><CallLink /></StateMessage>
    <template v-else-if="!visit">
      <OfflineCode :visit="token" :error="error" />
      <LoadState :error="error" @retry="reload" />
    </template>
    <template v-else>
      <div class="page-heading">
        <h1>{{ visit.space_name }}</h1>
        <DetailLine icon="clock">{{ formatSpan(visit.start, visit.end, visit.shop.timezone) }}</DetailLine>
        <DetailLine icon="pin">{{ [visit.shop.name, visit.shop.address].filter(Boolean).join(' · ') }}</DetailLine>
      </div>
      <ErrorNotice :error="error" />
      <DoorControls
        :access="visit"
        :doorway="{ token }"
        :request="open"
        :request-code="requestCode"
        :refresh="reload"
        :street-only="!visit.has_lock"
      />
      <CallLink class="muted centred" />
    </template>
  </PageFrame>
</template>
