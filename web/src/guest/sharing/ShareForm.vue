<script setup lang="ts">
import { computed, reactive, shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import { api, problemOf, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import CabinetFull from '../cabinets/CabinetFull.vue';
import CabinetPicker from '../cabinets/CabinetPicker.vue';
import ChosenCabinet from '../cabinets/ChosenCabinet.vue';
import type { Cabinet } from '../cabinets/loadCabinets';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';
import BookFields from './BookFields.vue';

const { at } = defineProps<{ at?: Cabinet }>();

const t = defineMessages(
  { book: '哪一本书？', open: '我在书柜前，打开格口' },
  { book: 'Which book?', open: 'I am here, open a cell' },
);

const router = useRouter();
const cabinet = shallowRef(at);
const book = reactive({ isbn: '', title: '', author: '' });

const { run, busy, error } = useAction(async (cabinet_id: string) => {
  const [isbn, title, author] = [book.isbn, book.title, book.author].map((text) => text.trim() || undefined);
  const { id } = await unwrap(api.POST('/shared-copies', { body: { cabinet_id, isbn, title, author } }));
  await router.replace(`/shared/${id}`);
});
const problem = computed(() => problemOf(error.value));

function pick(next?: Cabinet): void {
  cabinet.value = next;
  error.value = undefined;
}
</script>

<template>
  <section class="card stack">
    <h2>{{ t.book }}</h2>
    <BookFields v-model:isbn="book.isbn" v-model:title="book.title" v-model:author="book.author" />
  </section>
  <section class="card stack">
    <CabinetFull v-if="problem?.code === 'cabinet_full'" :problem="problem" @picked="pick" />
    <template v-else-if="cabinet">
      <ChosenCabinet :cabinet="cabinet" @change="pick()" />
      <ErrorNotice :error="error" />
      <VanButton type="primary" :disabled="!book.title.trim()" :loading="busy" @click="run(cabinet.id)">
        {{ t.open }}
      </VanButton>
    </template>
    <CabinetPicker v-else @picked="pick" />
  </section>
</template>
