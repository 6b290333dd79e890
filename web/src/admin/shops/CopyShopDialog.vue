<script setup lang="ts">
import { useMessage } from 'naive-ui';
import { reactive } from 'vue';
import { api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { loadCatalog } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import TextField from '../form/TextField.vue';
import { words } from '../words';
import { toContact } from './shopDraft';
import { t } from './shopWording';

const props = defineProps<{ shop: Schemas['Shop'] }>();
const message = useMessage();
const draft = reactive({ name: '', address: '', phone: props.shop.phone ?? '' });

async function copy(): Promise<void> {
  const body = { name: draft.name, ...toContact(draft) };
  const copy = await unwrap(api.POST('/admin/shops/{id}/copy', { params: { path: { id: props.shop.id } }, body }));
  message.success(t.copied(copy.name));
  // The shop exists now, so the dialog must close rather than invite a second copy.
  await loadCatalog().catch((error: unknown) => message.error(messageOf(error)));
}
</script>

<template>
  <FormDialog :title="t.copyTitle(shop.name)" :action="t.copy" :save="copy">
    <p class="muted">{{ t.copyHint }}</p>
    <TextField v-model="draft.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
    <TextField v-model="draft.address" :label="t.address" field="address" />
    <TextField v-model="draft.phone" :label="t.phone" field="phone" />
  </FormDialog>
</template>
