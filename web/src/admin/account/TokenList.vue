<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';

const t = defineMessages(
  {
    title: '登录与访问令牌',
    hint: '能进入后台的浏览器和程序。不认识的，请撤销并修改密码。',
    headings: ['类型', '开始于', '有效期至', ''],
    kinds: { sign_in: '浏览器登录', api: '程序访问令牌' },
    never: '长期有效',
    current: '当前浏览器',
    revoke: '撤销',
    question: '使用它的浏览器或程序会立即失去访问权限。',
    revoked: '已撤销',
  },
  {
    title: 'Sign-ins and access tokens',
    hint: 'Browsers and programs that can use the console. Revoke any that you do not know, and change your password.',
    headings: ['Kind', 'Since', 'Expires', ''],
    kinds: { sign_in: 'Browser sign-in', api: 'Token for a program' },
    never: 'Never',
    current: 'This browser',
    revoke: 'Revoke',
    question: 'The browser or program that uses it loses access at once.',
    revoked: 'Revoked',
  },
);

const tokens = usePages((cursor) => unwrap(api.GET('/admin/tokens', { params: { query: { cursor } } })));
defineExpose({ reload: tokens.reload });

async function revoke(id: string): Promise<void> {
  await unwrap(api.DELETE('/admin/tokens/{id}', { params: { path: { id } } }));
  await tokens.reload();
}
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint" flush>
    <PagedList v-slot="{ items }" :pages="tokens">
      <DataTable v-slot="{ row }" :headings="t.headings" :rows="items">
        <td>
          {{ t.kinds[row.kind] }}
          <p class="muted small">{{ row.holder_name }}</p>
        </td>
        <td>{{ formatDateTime(row.created_at, zoneOf()) }}</td>
        <td>{{ row.expires_at ? formatDateTime(row.expires_at, zoneOf()) : t.never }}</td>
        <td class="actions">
          <StatusTag v-if="row.current" :label="t.current" tone="good" />
          <ActionButton
            v-else
            :label="t.revoke"
            :question="t.question"
            :done="t.revoked"
            :action="() => revoke(row.id)"
          />
        </td>
      </DataTable>
    </PagedList>
  </PanelCard>
</template>
