<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import CallLink from '../ui/CallLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';

/** `afterPaying` is awaited, so that the button stays busy until the screen shows the payment. */
const { order, afterPaying } = defineProps<{ order: Schemas['Order']; afterPaying: () => unknown }>();

const t = defineMessages(
  {
    pay: (amount: string) => `支付 ${amount}`,
    sandbox: '测试环境，不会真实扣款',
    noProvider: '门店尚未开通在线支付，暂时无法付款。',
    retry: '重试',
  },
  {
    pay: (amount) => `Pay ${amount}`,
    sandbox: 'Test mode: no real money is taken',
    noProvider: 'This shop has not set up online payment yet, so you cannot pay here.',
    retry: 'Try again',
  },
);

const providers = useLoad(async () => (await unwrap(api.GET('/payment-providers'))).items);
/** The sandbox's is the only checkout that this app can complete. */
const provider = computed(() => providers.data.value?.find(({ name }) => name === 'sandbox'));

const pay = useAction(async (name: string) => {
  const payment = await unwrap(
    api.POST('/orders/{id}/payments', { params: { path: { id: order.id } }, body: { provider: name } }),
  );
  await unwrap(api.POST('/sandbox/payments/{id}/succeed', { params: { path: { id: payment.id } }, body: {} }));
  await afterPaying();
});
</script>

<template>
  <ErrorNotice v-if="providers.error.value" :error="providers.error.value">
    <button class="link" @click="providers.reload">{{ t.retry }}</button>
  </ErrorNotice>
  <NoticeBox v-else-if="providers.data.value && !provider" tone="warning">
    <p>{{ t.noProvider }}</p>
    <CallLink />
  </NoticeBox>
  <template v-else>
    <ErrorNotice :error="pay.error.value" />
    <VanButton type="primary" :loading="!provider || pay.busy.value" @click="provider && pay.run(provider.name)">
      {{ t.pay(formatPrice(order.due)) }}
    </VanButton>
    <p v-if="provider" class="muted centred">{{ t.sandbox }}</p>
  </template>
</template>
