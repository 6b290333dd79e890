<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { allPages, api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { useLoad } from '../../shared/useLoad';
import { loadProviders } from '../payment/loadProviders';
import { rememberContact } from '../shops/contact';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LoadState from '../ui/LoadState.vue';
import MoneyField from '../ui/MoneyField.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';

const { shop } = defineProps<{ shops: Schemas['Shop'][]; shop: Schemas['Shop'] }>();

const t = defineMessages(
  {
    title: '充值',
    shop: '充值门店',
    bonus: (amount: string) => `送 ${amount}`,
    amount: '充值金额',
    enter: '请输入',
    other: '其他金额',
    noBonus: '无赠送',
    notHonoured: '这家门店不支持余额支付。',
    terms: '消费时本金和赠送按比例扣除。没用完的本金可以申请退回，该笔充值的赠送随之作废。',
    topUp: (amount: string) => `充值 ${amount}`,
  },
  {
    title: 'Top up',
    shop: 'Shop',
    bonus: (amount) => `+ ${amount} bonus`,
    amount: 'Amount',
    enter: 'Enter an amount',
    other: 'Other amount',
    noBonus: 'No bonus',
    notHonoured: 'This shop does not take payment from a wallet.',
    terms:
      'Spending draws on your money and your bonus in proportion. You can ask to withdraw a top-up, which forfeits its bonus.',
    topUp: (amount) => `Top up ${amount}`,
  },
);

const router = useRouter();
const pickedShop = computed({ get: () => shop, set: rememberContact });

const { data, error, reload } = useLoad(async () => {
  const [offers, providers] = await Promise.all([
    allPages((query) => api.GET('/topup-offers', { params: { query } })),
    loadProviders(shop.id),
  ]);
  return {
    offers: offers.sort((a, b) => a.amount - b.amount),
    honoured: providers.some(({ name }) => name === 'wallet'),
  };
}, [() => shop.id]);

const offers = computed(() => data.value?.offers ?? []);
const choices = computed(() =>
  offers.value.map(({ id, amount, bonus }) => ({
    value: id,
    text: formatPrice(amount),
    hint: bonus ? t.bonus(formatPrice(bonus)) : undefined,
  })),
);

const pickedId = ref<string>();
const otherAmount = ref<number>();
const offer = computed(() => {
  if (otherAmount.value !== undefined) return undefined;
  return offers.value.find(({ id }) => id === pickedId.value) ?? offers.value[0];
});
const amount = computed(() => offer.value?.amount ?? otherAmount.value);

function pick(id?: string): void {
  pickedId.value = id;
  otherAmount.value = undefined;
}

async function topUp(): Promise<void> {
  const body = { shop_id: shop.id, offer_id: offer.value?.id, amount: otherAmount.value };
  const order = await unwrap(api.POST('/topups', { body }));
  await router.push(`/orders/${order.id}`);
}
</script>

<template>
  <LoadState v-if="!data || error" :error="error" @retry="reload" />
  <section v-else class="card stack">
    <div class="row">
      <h2 class="grow">{{ t.title }}</h2>
      <select v-if="shops.length > 1" v-model="pickedShop" :aria-label="t.shop">
        <option v-for="option in shops" :key="option.id" :value="option">{{ option.name }}</option>
      </select>
    </div>
    <NoticeBox v-if="!data.honoured" tone="warning">{{ t.notHonoured }}</NoticeBox>
    <SubmitForm v-else :label="amount ? t.topUp(formatPrice(amount)) : t.title" :act="topUp" :disabled="!amount">
      <ChoiceGroup
        v-if="offers.length > 0"
        :model-value="offer?.id"
        :label="t.title"
        :choices="choices"
        :columns="Math.min(offers.length, 3)"
        @update:model-value="pick"
      />
      <MoneyField
        v-model="otherAmount"
        :label="offers.length > 0 ? t.other : t.amount"
        :placeholder="offers.length > 0 ? t.noBonus : t.enter"
      />
      <p class="muted">{{ t.terms }}</p>
    </SubmitForm>
  </section>
</template>
