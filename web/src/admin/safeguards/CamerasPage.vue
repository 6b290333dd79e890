<script setup lang="ts">
import { NButton } from 'naive-ui';
import { shallowRef } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { dotted } from '../../staff/action';
import { catalog } from '../catalog';
import { nameOf } from '../lists';
import { can } from '../session';
import ShopTabs from '../shops/ShopTabs.vue';
import ActionButton from '../ui/ActionButton.vue';
import DataTable from '../ui/DataTable.vue';
import EmptyState from '../ui/EmptyState.vue';
import LinkButton from '../ui/LinkButton.vue';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import type { Status } from '../ui/tone';
import { words } from '../words';
import CameraDialog from './CameraDialog.vue';
import { t } from './safeguardsWording';

type Camera = Schemas['Camera'];

const { record } = defineProps<{ record: Schemas['Shop'] }>();

const cameras = useLoad(() =>
  unwrap(api.GET('/admin/cameras', { params: { query: { shop_id: record.id, limit: 200 } } })),
);
const editing = shallowRef<{ camera?: Camera }>();

function covers({ space_ids, checks_faces }: Camera): string {
  const spaces = space_ids.map((id) => nameOf(catalog.spaces, id)).join(', ');
  return dotted(spaces || t.entrance, checks_faces && t.safeguards.face_check.label);
}

function statusOf({ retired, recorded_since }: Camera): Status {
  if (retired) return { label: words.retired, tone: 'quiet' };
  return recorded_since ? { label: t.recording, tone: 'good' } : { label: t.unseen, tone: 'coming' };
}

async function changeService({ id, retired }: Camera): Promise<void> {
  await unwrap(api.POST(`/admin/cameras/{id}/${retired ? 'reinstate' : 'retire'}`, at(id)));
  await cameras.reload();
}
</script>

<template>
  <PageHeader :title="record.name" :parent="{ to: '/shops', label: words.shops }" />
  <ShopTabs :shop-id="record.id" />
  <LoadState v-slot="{ data: { items, recorders } }" :load="cameras">
    <PanelCard :title="t.cameras" :hint="t.camerasHint" flush>
      <template v-if="can('administer') && recorders.length > 0" #action>
        <NButton type="primary" @click="editing = {}">{{ t.addCamera }}</NButton>
      </template>
      <DataTable v-if="items.length > 0" v-slot="{ row }" :headings="t.cameraHeadings" :rows="items">
        <td class="strong">{{ row.name }}</td>
        <td>{{ covers(row) }}</td>
        <td><StatusTag v-bind="statusOf(row)" /></td>
        <td>
          <div v-if="can('administer')" class="row">
            <NButton size="small" @click="editing = { camera: row }">{{ t.editCamera }}</NButton>
            <ActionButton
              :label="row.retired ? t.reinstate : t.retire"
              :question="row.retired ? undefined : t.retireQuestion"
              :action="() => changeService(row)"
            />
          </div>
        </td>
      </DataTable>
      <EmptyState
        v-else
        icon="camera"
        :title="t.noCameras"
        :hint="recorders.length > 0 ? t.noCamerasHint : t.noRecorder"
      >
        <LinkButton v-if="recorders.length === 0 && can('administer')" to="/services">{{
          words.toServices
        }}</LinkButton>
      </EmptyState>
    </PanelCard>
    <CameraDialog
      v-if="editing"
      :shop-id="record.id"
      :camera="editing.camera"
      :recorders="recorders"
      :reload="cameras.reload"
      @close="editing = undefined"
    />
  </LoadState>
</template>
