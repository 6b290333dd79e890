<script setup lang="ts">
import { computed } from 'vue';
import SpaceSignals from '../../admin/home/SpaceSignals.vue';
import { summariseDay, t } from '../../admin/home/timelineWording';
import { can } from '../../admin/session';
import StatusTag from '../../admin/ui/StatusTag.vue';
import StateMessage from '../../guest/ui/StateMessage.vue';
import type { Schemas } from '../../shared/api';
import { today } from '../../shared/time';
import { bookForGuest } from '../../staff/spaces/bookForGuest';
import { useTimeline } from '../../staff/spaces/useTimeline';
import ActionButtons from '../ui/ActionButtons.vue';
import LoadState from '../ui/LoadState.vue';
import { spaceNow } from './spaceNow';

const props = defineProps<{ shop: Schemas['Shop'] }>();

const zone = computed(() => props.shop.timezone);
const timeline = useTimeline(
  props.shop.id,
  computed(() => today(zone.value)),
);
</script>

<template>
  <LoadState v-slot="{ data: { spaces } }" :load="timeline">
    <StateMessage v-if="spaces.length === 0" icon="door" :title="t.noSpaces" />
    <template v-else>
      <ActionButtons v-if="can('operate')" :actions="[{ ...bookForGuest({ shopId: shop.id }), main: true }]" />
      <p class="muted">{{ summariseDay(spaces, true) }}</p>
      <div class="card lines">
        <RouterLink v-for="space in spaces" :key="space.id" :to="`/spaces/${space.id}`">
          <p class="spread">
            <span class="strong">{{ space.name }}</span>
            <StatusTag v-bind="spaceNow(space, zone).status" />
          </p>
          <p class="now">
            <span class="muted grow">{{ spaceNow(space, zone).line }}</span>
            <SpaceSignals :space="space" :zone="zone" />
          </p>
        </RouterLink>
      </div>
    </template>
  </LoadState>
</template>

<style scoped>
.now {
  display: flex;
  align-items: center;
  gap: 2px;
  margin-top: 4px;
}
</style>
