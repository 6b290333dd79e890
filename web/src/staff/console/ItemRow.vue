<script setup lang="ts">
import { NImage, NImageGroup } from 'naive-ui';
import { uploadUrl } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';
import type { Item } from '../item';
import ItemSummary from '../ItemSummary.vue';
import ActionButtons from './ActionButtons.vue';

defineProps<{ item: Item }>();
</script>

<template>
  <article :aria-label="item.title">
    <span class="mark" :class="`tone-${item.tone}`"><LineIcon :name="item.icon" /></span>
    <ItemSummary :item="item">
      <NImageGroup v-if="item.photos?.length">
        <div class="row">
          <NImage
            v-for="photo in item.photos"
            :key="photo"
            :src="uploadUrl(photo, 'small')"
            :preview-src="uploadUrl(photo)"
            :alt="item.title"
            width="96"
            height="96"
            object-fit="cover"
          />
        </div>
      </NImageGroup>
      <slot />
    </ItemSummary>
    <ActionButtons :actions="item.actions" />
  </article>
</template>

<style scoped>
article {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: start;
  gap: 16px;
  padding: 18px 22px;
}

article + article {
  border-top: 1px solid var(--line);
}

.mark {
  display: flex;
  padding: 9px;
  border-radius: 50%;
  background: var(--tone-soft);
  color: var(--tone);
}

.n-image {
  border-radius: 8px;
}

@media (max-width: 640px) {
  article {
    grid-template-columns: auto minmax(0, 1fr);
    gap: 12px;
  }

  article > .buttons {
    grid-column: 2;
  }
}
</style>
