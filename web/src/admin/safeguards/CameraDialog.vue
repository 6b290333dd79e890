<script setup lang="ts">
import { computed, reactive } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { catalog } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import SelectField from '../form/SelectField.vue';
import SwitchField from '../form/SwitchField.vue';
import TextField from '../form/TextField.vue';
import { byId, choices, ofShop } from '../lists';
import { words } from '../words';
import { t } from './safeguardsWording';

const { shopId, camera, recorders, reload } = defineProps<{
  shopId: string;
  /** Absent while creating. */
  camera?: Schemas['Camera'];
  recorders: Schemas['RecorderChoice'][];
  reload: () => Promise<void>;
}>();

const draft = reactive({
  name: camera?.name ?? '',
  account_id: camera?.account_id ?? recorders[0]?.id ?? '',
  stream: camera?.stream ?? '',
  space_ids: [...(camera?.space_ids ?? [])],
  checks_faces: camera?.checks_faces ?? false,
});
const takesStills = computed(() => byId(recorders, draft.account_id)?.takes_stills ?? false);

async function save(): Promise<void> {
  const checks_faces = draft.checks_faces && takesStills.value;
  const body = { ...draft, shop_id: shopId, stream: draft.stream.trim(), checks_faces };
  await unwrap(
    camera ? api.PUT('/admin/cameras/{id}', { ...at(camera.id), body }) : api.POST('/admin/cameras', { body }),
  );
  await reload();
}
</script>

<template>
  <FormDialog :title="camera?.name ?? t.addCamera" :save="save">
    <TextField v-model="draft.name" :label="words.name" field="name" required />
    <SelectField v-model="draft.account_id" :label="t.recorder" field="account_id" :options="choices(recorders)" />
    <TextField v-model="draft.stream" :label="t.stream" field="stream" :hint="t.streamHint" required />
    <SelectField
      v-model="draft.space_ids"
      :label="t.sees"
      field="space_ids"
      :placeholder="t.entrance"
      :options="choices(ofShop(catalog.spaces, shopId), ...draft.space_ids)"
    />
    <SwitchField
      v-if="takesStills"
      v-model="draft.checks_faces"
      :label="t.checksFaces"
      field="checks_faces"
      :hint="t.checksFacesHint"
    />
  </FormDialog>
</template>
