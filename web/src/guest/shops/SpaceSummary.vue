<script setup lang="ts">
import { computed } from 'vue';
import { uploadUrl, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { formatPrice } from '../../shared/money';
import { kindName } from '../../shared/vocabulary';

/** A `total` is shown in place of the hourly price. */
const { space, total } = defineProps<{ space: Schemas['Space']; heading: 'h1' | 'h2'; total?: number }>();

const t = defineMessages(
  { capacity: (count: number) => `最多 ${count} 人`, perHour: '每小时', perPersonHour: '每人每小时', inAll: '合计' },
  { capacity: (count) => `up to ${count}`, perHour: 'an hour', perPersonHour: 'an hour each', inAll: 'in all' },
);

const KINDS_WITH_ICONS = ['tea', 'mahjong', 'billiards', 'study'] as const;
const icon = computed(() => KINDS_WITH_ICONS.find((kind) => kind === space.kind) ?? 'door');
const facts = computed(() => [kindName(space.kind), space.area, t.capacity(space.capacity)].filter(Boolean));
const priceUnit = computed(() => {
  if (total !== undefined) return t.inAll;
  return space.plan.per === 'person' ? t.perPersonHour : t.perHour;
});
</script>

<template>
  <div class="row">
    <img
      v-if="heading === 'h2' && space.photos[0]"
      class="photo"
      :src="uploadUrl(space.photos[0], 'small')"
      alt=""
      loading="lazy"
    />
    <span v-else class="emblem tone-good"><LineIcon :name="icon" :size="28" /></span>
    <div class="grow">
      <component :is="heading">{{ space.name }}</component>
      <p class="muted">{{ facts.join(' · ') }}</p>
    </div>
    <p class="price figure">
      <strong>{{ formatPrice(total ?? space.plan.hourly) }}</strong>
      <span class="muted">{{ priceUnit }}</span>
    </p>
  </div>
</template>

<style scoped>
.emblem {
  display: grid;
  place-items: center;
  width: 48px;
  height: 48px;
  border-radius: 12px;
}

.photo {
  width: 76px;
  height: 60px;
  border-radius: 10px;
  background: var(--paper);
  object-fit: cover;
}

h1 {
  font-size: 21px;
}

.price {
  display: grid;
  line-height: 1.3;
  text-align: right;
}

strong {
  color: var(--green);
  font-size: 20px;
}
</style>
