<script setup lang="ts">
import { api, at, unwrap } from '../../shared/api';
import { copyText } from '../../shared/copyText';
import { defineMessages } from '../../shared/i18n';
import { publicLink } from '../../shared/site';
import { useLoad } from '../../shared/useLoad';
import type { OrderProps } from '../orders/orderProps';
import LoadNotice from '../ui/LoadNotice.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { toast } from '../ui/toast';
import { VanButton } from '../ui/vant';
import { forgetCode } from './keptCodes';

const { order, refresh } = defineProps<OrderProps>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '拿到链接的人不用登录就能开门，但看不到账单。使用结束后链接自动失效，您也可以随时收回。',
    create: '生成开门链接',
    copy: '复制链接，发给朋友',
    withdraw: '收回链接',
    withdrawn: '链接已收回，不能再用来开门',
  },
  {
    text: 'Anyone with the link can open the door without signing in, but cannot see your bill. It ends with your visit, or when you withdraw it.',
    create: 'Make a link',
    copy: 'Copy the link to send it',
    withdraw: 'Withdraw the link',
    withdrawn: 'The link no longer opens the door',
  },
);

/** Asking again gives the same link, until it is withdrawn. */
const askForLink = () => unwrap(api.POST('/orders/{id}/door-link', at(order.id)));

const {
  data: link,
  error,
  reload,
} = useLoad(
  async () => (order.shared ? publicLink(`/door#${(await askForLink()).token}`) : undefined),
  [() => order.shared],
);

async function create(): Promise<void> {
  await askForLink();
  await refresh();
}

const copy = async (text: string) => toast((await copyText(text)).message);

async function withdraw(): Promise<void> {
  await unwrap(api.DELETE('/orders/{id}/door-link', at(order.id)));
  // A code that was shown is replaced, since the friend may know it.
  forgetCode(order.id);
  await refresh();
  emit('done');
  toast(t.withdrawn);
}
</script>

<template>
  <p class="muted">{{ t.text }}</p>
  <SubmitForm v-if="!order.shared" :label="t.create" :act="create" />
  <SubmitForm v-else :label="t.withdraw" :act="withdraw" quiet>
    <template v-if="link">
      <p class="address muted">{{ link }}</p>
      <VanButton type="primary" @click="copy(link)">{{ t.copy }}</VanButton>
    </template>
    <LoadNotice v-else :error="error" @retry="reload" />
  </SubmitForm>
</template>

<style scoped>
.address {
  padding: 10px 14px;
  border-radius: 12px;
  background: var(--paper);
  user-select: all;
}
</style>
