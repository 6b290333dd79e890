<!-- A book within a row: its cover, its title, and a note or else its author. -->
<script setup lang="ts">
import BookCover, { type Book } from './BookCover.vue';

defineProps<{ book: Book; note?: string }>();
</script>

<template>
  <BookCover :book="book" :width="44" />
  <div class="text grow">
    <h3>{{ book.title }}</h3>
    <p class="muted">{{ note ?? book.author }}</p>
  </div>
</template>

<style scoped>
.text {
  margin-left: 2px;
}

h3 {
  line-height: 1.35;
}

/* A note in Chinese breaks at its spaces, and not inside a word. */
p {
  word-break: keep-all;
}
</style>
