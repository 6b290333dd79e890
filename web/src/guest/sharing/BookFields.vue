<!-- Which book a member has brought. An ISBN fills in the rest, if it is known. -->
<script setup lang="ts">
import { computed, watch } from 'vue';
import { api, messageOf, problemOf, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import NoticeBox from '../ui/NoticeBox.vue';
import ScanButton from '../ui/ScanButton.vue';
import { VanField } from '../ui/vant';

const isbn = defineModel<string>('isbn', { required: true });
const title = defineModel<string>('title', { required: true });
const author = defineModel<string>('author', { required: true });

const t = defineMessages(
  {
    isbnHint: '见封底条码，选填',
    title: '书名',
    author: '作者',
    optional: '选填',
    mistyped: '这个 ISBN 有一位不对，请再核对一下。',
    unknown: '书目里还没有这本书，请填写书名。',
  },
  {
    isbnHint: 'If it has one',
    title: 'Title',
    author: 'Author',
    optional: 'Optional',
    mistyped: 'A digit of this ISBN is wrong. Please check it.',
    unknown: 'We do not know this book yet. Please type its title.',
  },
);

/** The first ten digits of a longer ISBN are not one themselves. */
const whole = computed(() => /^(97[89]\d{10}|(?!97[89])\d{9}[\dx])/i.exec(isbn.value.replace(/[\s-]/g, ''))?.[0]);
const {
  data: found,
  error,
  loading,
} = useLoad(
  async () => (whole.value ? unwrap(api.GET('/isbn-lookup', { params: { query: { isbn: whole.value } } })) : undefined),
  [whole],
);

// What the member typed stays, and what another ISBN filled in goes.
watch(found, (book, earlier) => {
  if (book?.title || title.value === earlier?.title) title.value = book?.title ?? '';
  if (book?.author || author.value === earlier?.author) author.value = book?.author ?? '';
});
const isCatalogued = computed(() => Boolean(found.value?.title_id) && !error.value);
</script>

<template>
  <VanField v-model="isbn" label="ISBN" :placeholder="t.isbnHint" label-width="3.2em" maxlength="40" center>
    <template #button><ScanButton subject="isbn" @scanned="isbn = $event" /></template>
  </VanField>
  <NoticeBox v-if="error && !loading" tone="warning">{{
    problemOf(error)?.status === 422 ? t.mistyped : messageOf(error)
  }}</NoticeBox>
  <NoticeBox v-else-if="found && !found.title" tone="quiet">{{ t.unknown }}</NoticeBox>
  <VanField v-model="title" :label="t.title" :readonly="isCatalogued" label-width="3.2em" maxlength="200" center />
  <VanField
    v-model="author"
    :label="t.author"
    :placeholder="t.optional"
    :readonly="isCatalogued"
    label-width="3.2em"
    maxlength="200"
    center
  />
</template>
