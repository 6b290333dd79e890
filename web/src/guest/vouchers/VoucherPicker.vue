<!-- Checks a code before booking, and selects its package. Nothing is used up here. -->
<script setup lang="ts">
import { watch } from 'vue';
import { api, ApiError, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { describeLimits } from '../../shared/offerWording';
import { useSelection } from '../booking/useSelection';
import LinkRow from '../ui/LinkRow.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import type { CheckedVoucher } from './checkedVoucher';
import { useVoucherEntry } from './useVoucherEntry';
import VoucherSheet from './VoucherSheet.vue';

const voucher = defineModel<CheckedVoucher>();

const t = defineMessages(
  {
    use: '使用团购券',
    hint: '在美团、抖音等平台的订单里可以找到券码。现在只验券，订到时段后才会核销。',
    check: '验券',
    elsewhere: (name: string) => `「${name}」不能用于这个房间，请换一间试试。这张券没有被使用。`,
    later: '订到时段后才会核销。',
    remove: '不用了',
  },
  {
    use: 'Use a voucher',
    hint: 'The code is in your order on Meituan, Douyin or wherever you bought it. We only check it for now.',
    check: 'Check the code',
    elsewhere: (name) => `“${name}” is not for this space, so try another. Your voucher has not been used.`,
    later: 'It is used only once your time is held.',
    remove: 'Remove',
  },
);

const selection = useSelection();
const entry = useVoucherEntry();

async function check(code: string): Promise<void> {
  const { shop_id, kind, plan } = selection.space;
  const deal = await unwrap(api.POST('/voucher-checks', { body: { shop_id, code } }));
  const offer = plan.packages?.find((candidate) => candidate.code === deal.package);
  if (!offer || deal.limits.space_kinds?.includes(kind) === false) throw new ApiError(t.elsewhere(deal.name));
  selection.choosePackage(offer);
  voucher.value = { ...deal, code };
}

/** The voucher is good here, so only its days are left to say. */
function describeDays({ limits: { days, from, until } }: CheckedVoucher): string | undefined {
  return days || from || until ? describeLimits({ days, from, until }, []) : undefined;
}

watch(
  () => selection.packageCode,
  (code) => {
    if (voucher.value && voucher.value.package !== code) voucher.value = undefined;
  },
);
</script>

<template>
  <NoticeBox v-if="voucher" tone="good" icon="coupon">
    <strong>{{ voucher.name }}</strong>
    <p>{{ describeDays(voucher) }}</p>
    <p>{{ t.later }}</p>
    <template #action>
      <button class="link" @click="voucher = undefined">{{ t.remove }}</button>
    </template>
  </NoticeBox>
  <LinkRow v-else icon="coupon" :label="t.use" @click="entry.open" />
  <VoucherSheet v-model:shown="entry.shown" v-model:code="entry.code" :hint="t.hint" :label="t.check" :act="check" />
</template>
