<!-- The way to the coupon or card that a sale put into the account. Only the sale says which of the two it was. -->
<script setup lang="ts">
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { VanButton } from '../ui/vant';

const { saleId } = defineProps<{ saleId: string }>();

const t = defineMessages(
  { coupon: '查看优惠券', card: '查看时长卡', account: '查看我的账户' },
  { coupon: 'See your coupons', card: 'See your cards', account: 'See your account' },
);

const { data: sale, loading } = useLoad(() => unwrap(api.GET('/sales/{id}', at(saleId))));
</script>

<template>
  <VanButton v-if="sale?.perk" type="primary" :to="sale.perk.type === 'coupon' ? '/coupons' : '/cards'">
    {{ t[sale.perk.type] }}
  </VanButton>
  <VanButton v-else type="primary" to="/me" :loading="loading">{{ t.account }}</VanButton>
</template>
