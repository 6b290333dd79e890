<!-- The home page's way in to the books. -->
<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import LinkRow from '../ui/LinkRow.vue';
import BookCover from './BookCover.vue';

const COVERS_SHOWN = 10;

/** Beside shops, the covers would push those off the screen. */
const { withShelf } = defineProps<{ withShelf: boolean }>();

const t = defineMessages(
  { shelf: '现在可借', books: '找书', cabinets: '附近的书柜', loans: '我的借阅' },
  { shelf: 'Ready to borrow', books: 'Find a book', cabinets: 'Cabinets nearby', loans: 'Your loans' },
);

const { data: shelf } = useLoad(
  async () =>
    withShelf ? unwrap(api.GET('/titles', { params: { query: { available: true, limit: COVERS_SHOWN } } })) : undefined,
  [() => withShelf],
);
</script>

<template>
  <section class="menu">
    <div v-if="withShelf && shelf?.items.length !== 0" class="shelf">
      <h2>{{ t.shelf }}</h2>
      <div class="strip">
        <RouterLink v-for="title in shelf?.items" :key="title.id" :to="`/books/${title.id}`" :aria-label="title.title">
          <BookCover :book="title" :width="84" />
        </RouterLink>
      </div>
    </div>
    <LinkRow icon="book" :label="t.books" to="/books" />
    <LinkRow icon="cabinet" :label="t.cabinets" to="/cabinets" />
    <LinkRow icon="receipt" :label="t.loans" to="/loans" />
  </section>
</template>

<style scoped>
.shelf {
  padding: 16px 16px 0;
}

/* As tall without its covers as with them, so that the rows below do not move under a finger. */
.strip {
  gap: 12px;
  min-height: 138px;
  padding-top: 10px;
}
</style>
