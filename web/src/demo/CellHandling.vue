<!-- What a person in front of one cell can do. -->
<script setup lang="ts">
import type { Schemas } from '../shared/api';
import { t } from './cabinetWording';

const NEW_BOOK = 'new';

const { number } = defineProps<{
  number: number;
  cell: Schemas['VirtualCell'];
  booksInHand: Schemas['VirtualBook'][];
}>();
const emit = defineEmits<{ handle: [handling: Schemas['CabinetHandling']] }>();

function put({ target }: Event): void {
  const { value } = target as HTMLSelectElement;
  emit('handle', { action: 'put', cell: number, book: value === NEW_BOOK ? undefined : Number(value) });
}
</script>

<template>
  <div role="group" :aria-label="t.cell(number)">
    <strong>{{ t.cell(number) }}</strong>
    <template v-if="cell.open">
      <button v-if="cell.book" class="button small" @click="emit('handle', { action: 'take', cell: number })">
        {{ t.take }}
      </button>
      <select v-else class="button small" :aria-label="t.put" @change="put">
        <option selected disabled>{{ t.put }}</option>
        <option v-for="(book, place) in booksInHand" :key="book.tag ?? place" :value="place">{{ book.title }}</option>
        <option :value="NEW_BOOK">{{ t.newBook }}</option>
      </select>
      <button class="button small main" @click="emit('handle', { action: 'close', cell: number })">
        {{ t.close }}
      </button>
    </template>
    <button v-else class="button small" @click="emit('handle', { action: 'open_with_key', cell: number })">
      {{ t.openWithKey }}
    </button>
  </div>
</template>

<style scoped>
div {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;
  padding: 8px 10px;
  border-radius: 10px;
  background: var(--amber-soft);
}

strong {
  margin-right: auto;
}

select {
  max-width: 150px;
}
</style>
