<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { catalog, zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PagedList from '../ui/PagedList.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import type { Tone } from '../ui/tone';
import { useLive } from '../useLive';
import { useQueryParam } from '../useQueryParam';
import { knownIn, optionsOf, wordFor, words } from '../words';
import { purposeOf } from './services';
import ServiceTabs from './ServiceTabs.vue';
import { topics } from './serviceWording';

type Delivery = Schemas['Delivery'];

const POLL_MS = 5000;
const TONES: Record<Delivery['state'], Tone> = { pending: 'coming', sent: 'good', failed: 'bad', withdrawn: 'quiet' };

const t = defineMessages(
  {
    intro: '最近 30 天发给顾客、员工和其他系统的消息。失败的会自动重试几次。',
    headings: ['时间', '内容', '通过', '订单', '状态', ''],
    account: '服务账号',
    allAccounts: '全部账号',
    audiences: { guest: '发给顾客', staff: '发给员工', webhook: '推送给其他系统' },
    otherTopic: '消息',
    states: { pending: '等待发送', sent: '已发送', failed: '发送失败', withdrawn: '无需再发' },
    attempts: (count: number) => `试了 ${count} 次`,
    retry: '重新发送',
    retried: '正在重新发送',
    none: '还没有发送过消息',
    noneHint: '接入短信、微信、群机器人或 Webhook 后，每条消息都会记在这里。',
    noMatch: '没有符合条件的消息',
  },
  {
    intro: 'What went to guests, staff and other programs in the last 30 days. What fails is tried again a few times.',
    headings: ['When', 'About', 'Through', 'Order', 'Status', ''],
    account: 'Service account',
    allAccounts: 'All accounts',
    audiences: { guest: 'To a guest', staff: 'To staff', webhook: 'To a program' },
    otherTopic: 'A message',
    states: { pending: 'Waiting', sent: 'Sent', failed: 'Failed', withdrawn: 'No longer needed' },
    attempts: (count) => `Tried ${plural(count, 'time')}`,
    retry: 'Send it again',
    retried: 'It is being sent again',
    none: 'Nothing has been sent yet',
    noneHint: 'Once you set up text messages, WeChat, a robot or a webhook, each message is listed here.',
    noMatch: 'No messages match',
  },
);

const accountId = useQueryParam('account');
const state = useQueryParam('state');
const accountOptions = computed(() => [
  { value: '', label: t.allAccounts },
  ...catalog.serviceAccounts
    .filter((account) => ['guests', 'staff', 'webhooks'].includes(purposeOf(account)))
    .map(({ id, name }) => ({ value: id, label: name })),
]);

const deliveries = usePages(
  (cursor) => {
    const query = { cursor, account_id: accountId.value || undefined, state: knownIn(TONES, state.value) };
    return unwrap(api.GET('/admin/deliveries', { params: { query } }));
  },
  [accountId, state],
);
useLive('alert', deliveries.reload, POLL_MS);

const topicOf = ({ audience, topic }: Delivery) => wordFor<string>(topics[audience], topic, t.otherTopic);

async function retry(id: string): Promise<void> {
  await unwrap(api.POST('/admin/deliveries/{id}/retry', at(id)));
  await deliveries.reload();
}
</script>

<template>
  <PageHeader :title="words.services" :intro="t.intro">
    <FilterSelect v-model="accountId" :options="accountOptions" :label="t.account" />
    <FilterSelect v-model="state" :options="optionsOf({ '': words.anyStatus, ...t.states })" :label="words.status" />
  </PageHeader>
  <ServiceTabs />
  <PanelCard flush>
    <PagedList :pages="deliveries">
      <template #default="{ items }">
        <DataTable v-slot="{ row }" :headings="t.headings" :rows="items">
          <td class="figure muted">{{ formatDateTime(row.created_at, zoneOf()) }}</td>
          <td>
            {{ topicOf(row) }}
            <p class="muted small">{{ t.audiences[row.audience] }}</p>
          </td>
          <td>
            <RouterLink v-if="row.account_id" :to="`/services/${row.account_id}`">{{ row.account_name }}</RouterLink>
          </td>
          <td class="figure">
            <RouterLink v-if="row.order_id" :to="`/orders/${row.order_id}`">{{ row.order_number }}</RouterLink>
          </td>
          <td>
            <p class="row">
              <StatusTag :label="t.states[row.state]" :tone="TONES[row.state]" />
              <span v-if="row.attempts > 1" class="muted small">{{ t.attempts(row.attempts) }}</span>
            </p>
            <TechnicalDetails v-if="row.error && row.state !== 'sent'" :text="row.error" />
          </td>
          <td class="actions">
            <ActionButton
              v-if="row.state === 'failed'"
              :label="t.retry"
              :done="t.retried"
              :action="() => retry(row.id)"
            />
          </td>
        </DataTable>
      </template>
      <template #empty>
        <EmptyState v-if="accountId || state" icon="bell" :title="t.noMatch" />
        <EmptyState v-else icon="bell" :title="t.none" :hint="t.noneHint" />
      </template>
    </PagedList>
  </PanelCard>
</template>
