<!-- Pays for a held booking or extension with a voucher. The slot, which pays with money, waits while it does. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { usePolling } from '../../shared/usePolling';
import { takesVouchers } from '../offerings';
import type { OrderProps } from '../orders/orderProps';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import { bookedWith } from './codes';
import { useVoucherEntry } from './useVoucherEntry';
import VoucherSheet from './VoucherSheet.vue';

const BETWEEN_LOOKS_MS = 3000;

const { order, refresh } = defineProps<OrderProps>();

const t = defineMessages(
  {
    use: '使用团购券',
    redeem: '确认核销',
    booking: '核销后，团购券抵扣套餐的费用，其余部分另付。',
    extension: '核销后，团购券按套餐的时长抵扣这次续时。超出的部分另付，用不完的不退。',
    consuming: '正在向团购平台核销，请稍候，不用重复提交。有结果后这里会自动更新。',
    refused: (name: string) => `团购平台没有接受「${name}」。可以换一张券，或直接付款。`,
    used: (name: string) => `「${name}」已核销，还需支付其余部分。`,
  },
  {
    use: 'Use a voucher',
    redeem: 'Use this voucher',
    booking: 'The voucher pays for the package. You pay anything else yourself.',
    extension: 'The voucher covers up to its package’s length. You pay for any more, and what you do not use is lost.',
    consuming: 'Waiting for the platform to confirm your voucher. This page will update by itself.',
    refused: (name) => `The platform did not accept “${name}”. Try another voucher, or pay instead.`,
    used: (name) => `“${name}” is used. The rest is still to pay.`,
  },
);

const entry = useVoucherEntry();
const extending = computed(() => order.pending_change?.kind === 'extension');
const voucher = computed(() => order.voucher);
const usedHere = computed(() => !extending.value && voucher.value?.state === 'used');
const offered = computed(() => takesVouchers.value && !usedHere.value && (extending.value || Boolean(order.package)));

async function redeem(code: string): Promise<void> {
  redeemBooked.error.value = undefined;
  await unwrap(api.POST('/orders/{id}/vouchers', { ...at(order.id), body: { code } }));
  await refresh();
}

const redeemBooked = useAction(redeem);
if (bookedWith.value?.orderId === order.id) {
  // It stays in the sheet, for a second try.
  entry.code = bookedWith.value.code;
  bookedWith.value = undefined;
  void redeemBooked.run(entry.code);
}

const consuming = computed(() => redeemBooked.busy.value || voucher.value?.state === 'consuming');
usePolling(
  async () => consuming.value && refresh(),
  () => BETWEEN_LOOKS_MS,
);
</script>

<template>
  <NoticeBox v-if="consuming" tone="warning" icon="clock">{{ t.consuming }}</NoticeBox>
  <template v-else>
    <ErrorNotice v-if="redeemBooked.error.value" :error="redeemBooked.error.value" />
    <NoticeBox v-else-if="voucher?.state === 'refused'" tone="bad" icon="alert">{{
      t.refused(voucher.name)
    }}</NoticeBox>
    <NoticeBox v-else-if="voucher && usedHere" tone="good" icon="check">{{ t.used(voucher.name) }}</NoticeBox>
    <slot />
    <VanButton v-if="offered" @click="entry.open">{{ t.use }}</VanButton>
  </template>
  <VoucherSheet
    v-model:shown="entry.shown"
    v-model:code="entry.code"
    :hint="extending ? t.extension : t.booking"
    :label="t.redeem"
    :act="redeem"
  />
</template>
