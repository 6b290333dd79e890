<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { ref } from 'vue';
import { api, unwrap } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { joinNames } from '../../shared/vocabulary';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import CopyField from '../ui/CopyField.vue';
import DataTable from '../ui/DataTable.vue';
import PagedList from '../ui/PagedList.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import NewTokenDialog from './NewTokenDialog.vue';
import { t } from './tokenWording';

const tokens = usePages((cursor) => unwrap(api.GET('/admin/tokens', { params: { query: { cursor } } })));
defineExpose({ reload: tokens.reload });

const making = ref(false);
const made = ref('');

function show(token: string): void {
  made.value = token;
  void tokens.reload();
}

async function revoke(id: string): Promise<void> {
  await unwrap(api.DELETE('/admin/tokens/{id}', { params: { path: { id } } }));
  await tokens.reload();
}
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint" flush>
    <template #action
      ><NButton size="small" @click="making = true">{{ t.make }}</NButton></template
    >
    <div v-if="made" class="stack made">
      <NAlert type="warning">{{ t.once }}</NAlert>
      <CopyField :label="t.made" :text="made" />
      <div>
        <NButton type="primary" @click="made = ''">{{ t.kept }}</NButton>
      </div>
    </div>
    <PagedList v-slot="{ items }" :pages="tokens">
      <DataTable v-slot="{ row }" :headings="t.headings" :rows="items">
        <td>
          {{ t.kinds[row.kind] }}
          <p class="muted small">{{ row.holder_name }}</p>
          <p v-if="row.scopes" class="muted small">{{ joinNames(row.scopes.map((scope) => t.scopes[scope])) }}</p>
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
  <NewTokenDialog v-if="making" @made="show" @close="making = false" />
</template>

<style scoped>
.made {
  padding: 0 22px 18px;
}
</style>
