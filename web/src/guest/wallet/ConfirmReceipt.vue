<script setup lang="ts">
import { computed } from 'vue';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { site } from '../../shared/site';
import { useAction } from '../../shared/useAction';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import { scene } from '../wechat/scene';
import { confirmReceipt } from './startTransfer';

const { transfer, refresh } = defineProps<{ transfer: Schemas['Transfer']; refresh: () => Promise<void> }>();

const t = defineMessages(
  {
    wechat: (amount: string) => `${amount} 已转出，请在 24 小时内到微信里打开本页，确认收款。`,
    mini_program: (amount: string) => `${amount} 已转出，请在 24 小时内到我们的微信小程序里确认收款。`,
    here: (amount: string) => `${amount} 已转出，请在 24 小时内确认收款，之后会存入您的微信零钱。`,
    confirm: '确认收款',
  },
  {
    wechat: (amount) => `${amount} is waiting for you. Open this page in WeChat within 24 hours to accept it.`,
    mini_program: (amount) => `${amount} is waiting for you. Accept it in our WeChat mini-program within 24 hours.`,
    here: (amount) => `${amount} is waiting for you. Accept it within 24 hours, and it goes to your WeChat balance.`,
    confirm: 'Confirm receipt',
  },
);

/** Only the WeChat app that the money was sent through can accept it. */
const place = computed(() => {
  const home = transfer.confirmation?.app_id === site.value?.wechat_app_id ? 'wechat' : 'mini_program';
  return home === scene ? 'here' : home;
});

const confirm = useAction(async () => {
  await confirmReceipt(transfer);
  await refresh();
});
</script>

<template>
  <NoticeBox tone="warning" icon="wallet">{{ t[place](formatPrice(transfer.amount)) }}</NoticeBox>
  <ErrorNotice :error="confirm.error.value" />
  <VanButton v-if="place === 'here'" type="primary" :loading="confirm.busy.value" @click="confirm.run">
    {{ t.confirm }}
  </VanButton>
</template>
