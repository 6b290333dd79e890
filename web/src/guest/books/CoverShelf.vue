<!-- A few books that can be borrowed now, for the home page. -->
<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import LoadNotice from '../ui/LoadNotice.vue';
import BookCover from './BookCover.vue';

const COVERS_SHOWN = 10;

const t = defineMessages({ title: '现在可借' }, { title: 'Ready to borrow' });

const {
  data: shelf,
  error,
  reload,
} = useLoad(() => unwrap(api.GET('/titles', { params: { query: { available: true, limit: COVERS_SHOWN } } })));
</script>

<template>
  <section v-if="shelf?.items.length !== 0" class="card stack">
    <h2>{{ t.title }}</h2>
    <div v-if="shelf" class="strip">
      <RouterLink v-for="title in shelf.items" :key="title.id" :to="`/books/${title.id}`" :aria-label="title.title">
        <BookCover :book="title" :width="84" />
      </RouterLink>
    </div>
    <div v-else><LoadNotice :error :rows="4" @retry="reload" /></div>
  </section>
</template>

<style scoped>
/* As tall without its covers as with them, so that the rows below do not move under a finger. */
h2 + div {
  gap: 12px;
  min-height: 124px;
}
</style>
