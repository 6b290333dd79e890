<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { useLoad } from '../../shared/useLoad';
import { providerName } from '../../shared/vocabulary';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import MoneyField from '../ui/MoneyField.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { VanField } from '../ui/vant';
import { inWeChat } from '../wechat/scene';
import { startTransfer } from './startTransfer';

/** From this amount on, WeChat wants the payee's legal name. */
const WECHAT_LIMIT = 200_000;

const { earnings, refresh } = defineProps<{ earnings: Schemas['Earnings']; refresh: () => Promise<void> }>();
const emit = defineEmits<{ done: [] }>();

const t = defineMessages(
  {
    text: '提交后这笔钱先从余额中扣除，再转给您。',
    provider: '提现到',
    wechat: '微信零钱',
    account: '支付宝账号',
    accountHint: '手机号或邮箱',
    name: '真实姓名',
    nameHint: '与支付宝实名一致',
    amount: '提现金额',
    everything: (amount: string) => `全部 ${amount}`,
    tooMuch: (amount: string) => `最多可以提现 ${amount}。`,
    wechatOnly: '提现到微信零钱，需要在微信里打开本页。',
    wechatLimit: (amount: string) => `提现到微信零钱，每笔需少于 ${amount}。`,
    approval: (amount: string) => `超过了当前的免审额度（${amount}），门店审核后才会转出。`,
    submit: (amount: string) => `提现 ${amount}`,
  },
  {
    text: 'It leaves your balance now, and is then sent to you.',
    provider: 'Send it to',
    wechat: 'WeChat balance',
    account: 'Alipay account',
    accountHint: 'Phone or email',
    name: 'Full name',
    nameHint: 'As Alipay has it',
    amount: 'Amount',
    everything: (amount) => `All ${amount}`,
    tooMuch: (amount) => `You can withdraw up to ${amount}.`,
    wechatOnly: 'To withdraw to your WeChat balance, open this page in WeChat.',
    wechatLimit: (amount) => `Each withdrawal to WeChat must be less than ${amount}.`,
    approval: (amount) => `Just now, more than ${amount} needs the shop’s approval, so it will take longer.`,
    submit: (amount) => `Withdraw ${amount}`,
  },
);

const {
  data: providers,
  error,
  reload,
} = useLoad(async () => {
  const names = (await unwrap(api.GET('/transfer-providers'))).items.map(({ name }) => name);
  const usualFirst = inWeChat ? ['wechat_pay', 'alipay', 'sandbox'] : ['alipay', 'sandbox', 'wechat_pay'];
  return usualFirst.filter((name) => names.includes(name));
});
const choices = computed(() =>
  (providers.value ?? []).map((value) => ({ value, text: value === 'wechat_pay' ? t.wechat : providerName(value) })),
);
const picked = ref<string>();
/** With none, staff hand the money over. */
const provider = computed(() => picked.value ?? providers.value?.[0]);

const typedPayee = reactive({ account: '', name: '' });
const payee = computed(() =>
  provider.value === 'alipay' ? { account: typedPayee.account.trim(), name: typedPayee.name.trim() } : undefined,
);
const typed = ref<number>();
const amount = computed(() => typed.value ?? earnings.transferable);

const obstacle = computed(() => {
  if (amount.value > earnings.transferable) return t.tooMuch(formatPrice(earnings.transferable));
  if (provider.value !== 'wechat_pay') return undefined;
  if (!inWeChat) return t.wechatOnly;
  return amount.value >= WECHAT_LIMIT ? t.wechatLimit(formatPrice(WECHAT_LIMIT)) : undefined;
});
const complete = computed(() => amount.value > 0 && (!payee.value || (payee.value.account && payee.value.name)));

async function transfer(): Promise<void> {
  await startTransfer({ amount: amount.value, provider: provider.value, payee: payee.value });
  emit('done');
  await refresh();
}
</script>

<template>
  <LoadNotice v-if="!providers" :error="error" :rows="4" @retry="reload" />
  <SubmitForm v-else :label="t.submit(formatPrice(amount))" :act="transfer" :disabled="Boolean(obstacle) || !complete">
    <p class="muted">{{ t.text }}</p>
    <ChoiceGroup
      v-if="providers.some((name) => name !== 'sandbox')"
      :model-value="provider"
      :label="t.provider"
      :choices="choices"
      :columns="choices.length"
      @update:model-value="picked = $event"
    />
    <template v-if="payee">
      <VanField
        v-model="typedPayee.account"
        :label="t.account"
        :placeholder="t.accountHint"
        label-width="auto"
        input-align="right"
        autocapitalize="off"
        maxlength="100"
        center
      />
      <VanField
        v-model="typedPayee.name"
        :label="t.name"
        :placeholder="t.nameHint"
        label-width="auto"
        input-align="right"
        autocomplete="name"
        maxlength="60"
        center
      />
    </template>
    <MoneyField v-model="typed" :label="t.amount" :placeholder="t.everything(formatPrice(earnings.transferable))" />
    <NoticeBox v-if="obstacle" tone="warning">{{ obstacle }}</NoticeBox>
    <NoticeBox v-else-if="amount > earnings.without_approval" tone="warning" icon="clock">
      {{ t.approval(formatPrice(earnings.without_approval)) }}
    </NoticeBox>
  </SubmitForm>
</template>
