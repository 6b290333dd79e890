<script setup lang="ts">
import { reactive } from 'vue';
import { api, unwrap } from '../../shared/api';
import ChecksField from '../form/ChecksField.vue';
import FormDialog from '../form/FormDialog.vue';
import ShopsField from '../form/ShopsField.vue';
import TextField from '../form/TextField.vue';
import { unlessEmpty } from '../form/window';
import type { Permission } from '../session';
import { optionsOf, words } from '../words';
import { t } from './tokenWording';

const emit = defineEmits<{ made: [token: string] }>();
const draft = reactive({ name: '', scopes: ['view'] as Permission[], shop_ids: [] as string[] });

async function make(): Promise<void> {
  const body = { ...draft, shop_ids: unlessEmpty(draft.shop_ids) };
  emit('made', (await unwrap(api.POST('/admin/tokens', { body }))).token);
}
</script>

<template>
  <FormDialog :title="t.make" :action="t.make" :save="make">
    <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
    <ChecksField
      v-model="draft.scopes"
      :label="t.may"
      field="scopes"
      :options="optionsOf(t.scopes)"
      :hint="t.mayHint"
      required
    />
    <ShopsField v-model="draft.shop_ids" :label="words.shops" field="shop_ids" />
  </FormDialog>
</template>
