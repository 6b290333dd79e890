<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import LoadState from '../ui/LoadState.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import PageFrame from '../ui/PageFrame.vue';
import LiveSale from './LiveSale.vue';
import { useLiveSale } from './useLiveSale';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  { title: '限时抢购', stale: '暂时刷新不了，剩余数量可能有变。' },
  { title: 'Flash sale', stale: 'This page cannot update just now, so what is left may have changed.' },
);

const { data: sale, error, reload } = useLiveSale(id);
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LiveSale v-if="sale" :sale="sale" :refresh="reload">
      <NoticeBox v-if="error" tone="quiet">{{ t.stale }}</NoticeBox>
    </LiveSale>
    <LoadState v-else :error="error" @retry="reload" />
  </PageFrame>
</template>
