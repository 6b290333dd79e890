<!-- A title without a cover gets a plain binding, in a colour that is always the same for that title. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { uploadUrl } from '../../shared/api';

export interface Book {
  title: string;
  author?: string | null;
  cover?: string | null;
}

const BINDINGS = ['#2f6657', '#8c4a3c', '#3d5a78', '#8a6a2f', '#5d4e73', '#55663f', '#3f6970', '#7d4558'];

const { book, width } = defineProps<{ book: Book; width: number }>();

const isBroken = ref(false);
const binding = computed(
  () =>
    BINDINGS[[...book.title].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 0) % BINDINGS.length],
);
/** Latin words cannot be broken as Chinese can, so they need a wider cover. A smaller one shows one letter. */
const isLatin = computed(() => /[a-z]{5}/i.test(book.title));
const hasRoom = computed(() => width >= (isLatin.value ? 80 : 60));
const initial = computed(() => /[\p{L}\p{N}]/u.exec(book.title.replace(/^(the|an?) /i, ''))?.[0]);
</script>

<template>
  <span class="cover" :style="{ '--width': `${width}px`, backgroundColor: binding }" aria-hidden="true">
    <img
      v-if="book.cover && !isBroken"
      :src="uploadUrl(book.cover, 'small')"
      alt=""
      loading="lazy"
      @error="isBroken = true"
    />
    <span
      v-else
      :class="hasRoom ? ['name', { latin: isLatin }] : 'initial'"
      :data-text="hasRoom ? book.title : initial"
    />
  </span>
</template>

<style scoped>
.cover {
  display: grid;
  flex: none;
  width: var(--width);
  height: calc(var(--width) * 1.4);
  overflow: hidden;
  border-radius: 2px 6px 6px 2px;
  background-image: linear-gradient(90deg, rgb(0 0 0 / 22%) 5%, rgb(255 255 255 / 16%) 6.5%, transparent 11%);
  box-shadow: 0 1px 4px rgb(29 38 35 / 22%);
  color: #f7f1e1;
  font-family: 'Songti SC', 'Noto Serif CJK SC', Georgia, serif;
  font-weight: 600;
  text-align: center;
}

img {
  width: 100%;
  height: calc(var(--width) * 1.4);
  object-fit: cover;
}

.initial {
  place-self: center;
  font-size: calc(var(--width) * 0.45);
}

.name {
  align-self: start;
  margin: 24% 10% 0 16%;
  padding: 8% 0;
  border: solid rgb(247 241 225 / 45%);
  border-width: 1px 0;
  font-size: max(12px, var(--width) * 0.15);
  line-height: 1.25;
  text-wrap: balance;
}

.latin {
  font-size: calc(var(--width) * 0.125);
}

[data-text]::before {
  content: attr(data-text);
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
</style>
