<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, shallowRef, watch } from 'vue';
import { api, at, messageOf, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import EditorPage from '../form/EditorPage.vue';
import MoneyField from '../form/MoneyField.vue';
import PictureField from '../form/PictureField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import { can } from '../session';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import BookCover from './BookCover.vue';
import { t } from './titleWording';

const { record } = defineProps<{ record?: Schemas['BookTitle'] }>();

/** Retiring reads the title again, and the page must show that. */
const latest = shallowRef(record);
const edit = useEdit(
  record,
  (title) => ({
    isbn: title?.isbn ?? '',
    title: title?.title ?? '',
    author: title?.author ?? '',
    price: title?.price ?? undefined,
    cover: title?.cover ?? undefined,
  }),
  async ({ id }) => (latest.value = await unwrap(api.GET('/admin/titles/{id}', at(id)))),
);
const { draft } = edit;

const found = shallowRef<Schemas['IsbnLookup']>();
const lookUp = useAction(async () => {
  const book = await unwrap(api.GET('/isbn-lookup', { params: { query: { isbn: draft.isbn.trim() } } }));
  found.value = book;
  if (book.title && !book.title_id) Object.assign(draft, { title: book.title, author: book.author ?? '' });
});
watch(
  () => draft.isbn,
  () => (found.value = lookUp.error.value = undefined),
);

const twinId = computed(() => (found.value?.title_id === record?.id ? undefined : found.value?.title_id));
const isbnHint = computed(() => {
  if (lookUp.error.value) return messageOf(lookUp.error.value);
  if (!found.value || found.value.title_id) return t.isbnHint;
  return found.value.title ? t.filledIn : t.notKnown;
});

async function save(): Promise<string> {
  const body = { ...draft, isbn: draft.isbn.trim() || undefined, author: draft.author.trim() || undefined };
  if (record) await edit.update((headers) => api.PUT('/admin/titles/{id}', { ...at(record.id), headers, body }));
  const { id } = record ?? (await unwrap(api.POST('/admin/titles', { body })));
  return `/titles/${id}`;
}
</script>

<template>
  <EditorPage
    resource="titles"
    :record="latest && { ...latest, name: latest.title }"
    :new-title="t.add"
    :parent="record ? { to: `/titles/${record.id}`, label: record.title } : { to: '/titles', label: words.titles }"
    :retirement-effect="t.retirementEffect"
    :keep-in-service="!can('administer')"
    :edit="edit"
    :save="save"
  >
    <PanelCard>
      <div class="isbn">
        <TextField v-model="draft.isbn" label="ISBN" field="isbn" :hint="isbnHint" />
        <NButton :disabled="!draft.isbn.trim()" :loading="lookUp.busy.value" @click="lookUp.run">{{
          t.lookUp
        }}</NButton>
      </div>
      <RouterLink v-if="twinId" :to="`/titles/${twinId}`">{{ t.alreadyThere(found?.title ?? '') }}</RouterLink>
      <TextField v-model="draft.title" :label="t.title" field="title" required />
      <div class="fields">
        <TextField v-model="draft.author" :label="t.author" field="author" />
        <MoneyField v-model="draft.price" :label="t.price" field="price" :hint="t.priceHint" />
      </div>
      <PictureField v-model="draft.cover" :label="t.cover" field="cover" :choose="t.chooseCover"
        ><BookCover :cover="draft.cover" :alt="t.cover" :width="84"
      /></PictureField>
    </PanelCard>
  </EditorPage>
</template>

<style scoped>
.isbn {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 8px;
}

/* Level with the input, under its label. */
.isbn > .n-button {
  margin-top: 27px;
}
</style>
