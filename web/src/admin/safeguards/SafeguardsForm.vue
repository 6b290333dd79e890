<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { api, at, type Schemas } from '../../shared/api';
import { loadCatalog } from '../catalog';
import RulesForm from '../form/RulesForm.vue';
import { useEdit } from '../form/useEdit';
import { toSafeguardsDraft, toSafeguardsInput, type Safeguard } from './safeguardsDraft';
import SafeguardsPanel from './SafeguardsPanel.vue';
import { t } from './safeguardsWording';

type Saved = Schemas['SafeguardsView'];

const props = defineProps<{ shopId: string; saved: Saved; readLatest: () => Promise<Saved> }>();

const edit = useEdit(props.saved, toSafeguardsDraft, props.readLatest);
const { draft } = edit;

const uses = (safeguard: Safeguard) => [draft.usual, ...Object.values(draft.kinds)].some((row) => row[safeguard]);

async function save(): Promise<void> {
  const body = toSafeguardsInput(draft);
  await edit.update((headers) => api.PUT('/admin/shops/{id}/safeguards', { ...at(props.shopId), headers, body }));
  // The shop's own version and night review have changed with them.
  await loadCatalog();
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <SafeguardsPanel :model-value="draft">
      <NAlert v-if="uses('real_name') && !saved.has_name_service" type="info">{{ t.noNameService }}</NAlert>
      <NAlert v-if="uses('face_check') && !saved.has_face_service" type="warning">{{ t.noFaceService }}</NAlert>
    </SafeguardsPanel>
  </RulesForm>
</template>
