<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { staffRoleName } from '../../shared/vocabulary';
import { catalog, latestIn } from '../catalog';
import EditorPage from '../form/EditorPage.vue';
import FormField from '../form/FormField.vue';
import ShopsField from '../form/ShopsField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { unlessEmpty } from '../form/window';
import { me } from '../session';
import ChoiceCards from '../ui/ChoiceCards.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { t } from './staffWording';

const { record } = defineProps<{ record?: Schemas['StaffAccount'] }>();

const edit = useEdit(
  record,
  (staff) => ({
    name: staff?.name ?? '',
    username: staff?.username ?? '',
    role: staff?.role ?? 'manager',
    shop_ids: staff?.shop_ids ?? [],
    password: '',
  }),
  latestIn(() => catalog.staff),
);
const { draft } = edit;

const isMe = computed(() => record?.id === me.value?.id);
const roles = computed(() =>
  Object.entries(t.duties).map(([value, about]) => ({ value, label: staffRoleName(value), about })),
);

async function save(): Promise<undefined> {
  const body = {
    ...draft,
    username: draft.username.trim(),
    shop_ids: draft.role === 'owner' ? undefined : unlessEmpty(draft.shop_ids),
    password: draft.password || undefined,
  };
  if (record)
    await edit.update((headers) =>
      api.PUT('/admin/staff/{id}', { params: { path: { id: record.id } }, headers, body }),
    );
  else await unwrap(api.POST('/admin/staff', { body }));
}
</script>

<template>
  <EditorPage
    resource="staff"
    :record="record"
    :new-title="t.add"
    :parent="{ to: '/staff', label: words.staff }"
    :retirement-effect="t.retirementEffect"
    :keep-in-service="isMe"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <TextField v-model="draft.name" :label="t.name" field="name" required />
      <FormField :label="t.role" field="role" :hint="isMe ? t.ownRole : undefined">
        <ChoiceCards v-model="draft.role" class="roles" :options="roles" :disabled="isMe" />
      </FormField>
      <ShopsField
        v-if="draft.role !== 'owner'"
        v-model="draft.shop_ids"
        :label="words.shops"
        field="shop_ids"
        :hint="t.shopsHint"
      />
    </PanelCard>
    <PanelCard :title="t.signIn">
      <div class="fields">
        <TextField v-model="draft.username" :label="words.username" field="username" required />
        <TextField
          v-if="!isMe"
          v-model="draft.password"
          :label="record ? t.newPassword : words.password"
          field="password"
          autocomplete="new-password"
          :hint="record ? t.resetHint : t.passwordHint"
          :required="!record"
        />
      </div>
    </PanelCard>
  </EditorPage>
</template>

<style scoped>
.roles {
  --narrowest: 280px;
}
</style>
