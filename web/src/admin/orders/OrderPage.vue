<script setup lang="ts">
import { allPages, api, unwrap } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatDateTime, formatSpan } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import BillLines from '../ui/BillLines.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useLive } from '../useLive';
import { words } from '../words';
import OrderJournal from './OrderJournal.vue';
import OrderMoney from './OrderMoney.vue';
import { formatPhone, orderStatus, t } from './orderWording';

const AMOUNTS = ['deposit', 'paid', 'refunding', 'refunded', 'due'] as const;

const props = defineProps<{ id: string }>();

const record = useLoad(async () => {
  const path = { id: props.id };
  const [order, journal] = await Promise.all([
    unwrap(api.GET('/admin/orders/{id}', { params: { path } })),
    allPages((query) => api.GET('/admin/orders/{id}/journal', { params: { path, query } })),
  ]);
  return { order, journal, zone: order.shop.timezone };
});
useLive('board', record.reload);
</script>

<template>
  <LoadState v-slot="{ data: { order, journal, zone } }" :load="record">
    <PageHeader :title="t.title(order.number)" :parent="{ to: '/orders', label: words.orders }">
      <template #status><StatusTag v-bind="orderStatus(order.state)" /></template>
    </PageHeader>
    <div class="with-aside">
      <div class="stack">
        <PanelCard :title="t.booking">
          <dl class="facts">
            <dt>{{ words.space }}</dt>
            <dd>{{ order.space_name }} · {{ order.shop.name }}</dd>
            <dt>{{ words.time }}</dt>
            <dd>{{ formatSpan(order.start, order.end, zone) }}</dd>
            <dt>{{ words.guest }}</dt>
            <dd>
              {{ order.member.name }}
              <a :href="`tel:${order.member.phone}`">{{ formatPhone(order.member.phone) }}</a>
            </dd>
            <dt>{{ t.persons }}</dt>
            <dd>{{ order.persons }}</dd>
            <dt>{{ t.entered }}</dt>
            <dd>{{ order.entered_at ? formatDateTime(order.entered_at, zone) : t.notEntered }}</dd>
            <template v-if="order.finished_at">
              <dt>{{ t.finished }}</dt>
              <dd>{{ formatDateTime(order.finished_at, zone) }}</dd>
            </template>
          </dl>
        </PanelCard>
        <OrderJournal :entries="journal" :zone="zone" />
      </div>
      <div class="stack">
        <PanelCard :title="t.bill">
          <BillLines :lines="order.lines" :total="order.total">
            <template v-for="name in AMOUNTS" :key="name">
              <p v-if="order[name]" class="spread" :class="name === 'due' ? 'due strong' : 'muted'">
                <span>{{ t[name] }}</span>
                <span class="figure">{{ formatMoney(order[name]) }}</span>
              </p>
            </template>
          </BillLines>
        </PanelCard>
        <OrderMoney :order="order" @changed="record.reload" />
      </div>
    </div>
  </LoadState>
</template>

<style scoped>
.due {
  color: var(--amber);
}
</style>
