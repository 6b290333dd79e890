<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';
import ShopDetails from './ShopDetails.vue';

defineProps<{ shop: Schemas['Shop']; to: string }>();
</script>

<template>
  <RouterLink class="card row" :to="to">
    <span class="initial tone-good" aria-hidden="true">{{ [...shop.name][0] }}</span>
    <div class="grow">
      <h2>{{ shop.name }}</h2>
      <ShopDetails :shop="shop" />
    </div>
    <LineIcon class="muted" name="forward" :size="16" />
  </RouterLink>
</template>

<style scoped>
h2 {
  margin-bottom: 4px;
  font-size: 17px;
}

.initial {
  display: grid;
  place-items: center;
  width: 56px;
  height: 56px;
  margin-right: 4px;
  border-radius: 12px;
  font-size: 24px;
  font-weight: 600;
}
</style>
