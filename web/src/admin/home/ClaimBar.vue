<script setup lang="ts">
import { NTooltip } from 'naive-ui';
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { formatTime } from '../../shared/time';
import { asked, dotted } from '../../staff/action';
import { liftBlock } from '../../staff/spaces/blocks';
import { formatPhone, orderStatus, t as orders } from '../orders/orderWording';
import { can } from '../session';
import { claimTimes, cleaningStart, placeSpan, type Claim, type Timeline } from './timeline';
import { t } from './timelineWording';

const props = defineProps<{ claim: Claim; day: Timeline; zone: string; spaceName: string }>();

const boundary = computed(() => cleaningStart(props.claim));
const visit = computed(() => placeSpan(props.day, props.claim.start, boundary.value));
const cleaning = computed(() => placeSpan(props.day, boundary.value, props.claim.end));
const status = computed(() => orderStatus(props.claim.booking?.state ?? ''));
const times = computed(() => claimTimes(props.claim, props.zone));
const blockName = computed(() => dotted(`${times.value} ${t.blocked}`, props.claim.block?.reason));
</script>

<template>
  <span v-if="cleaning" class="bar cleaning" :style="cleaning" :title="t.cleaning" />
  <NTooltip v-if="visit && claim.booking">
    <template #trigger>
      <RouterLink
        :to="`/orders/${claim.booking.order_id}`"
        class="bar visit"
        :class="`tone-${status.tone}`"
        :style="visit"
        :aria-label="`${times} ${status.label}`"
      >
        <LineIcon v-if="claim.booking.state === 'paused'" name="pause" :size="13" />
        <span class="whole">{{ times }}</span>
        <span class="start">{{ formatTime(claim.booking.start, zone) }}</span>
      </RouterLink>
    </template>
    <p class="strong">{{ dotted(times, status.label) }}</p>
    <p>{{ formatPhone(claim.booking.phone) }} · {{ claim.booking.entered ? orders.entered : orders.notEntered }}</p>
    <p>{{ orders.title(claim.booking.number) }}</p>
  </NTooltip>
  <button
    v-else-if="visit && claim.block"
    class="bar visit block"
    :style="visit"
    :title="blockName"
    :aria-label="blockName"
    :disabled="!can('operate')"
    @click="asked = liftBlock(claim.block, spaceName)"
  >
    <span>{{ claim.block.reason }}</span>
  </button>
</template>

<style scoped>
.bar {
  position: absolute;
  top: 6px;
  bottom: 6px;
  border-radius: 5px;
}

.cleaning {
  background: var(--hatching);
}

.visit {
  container-type: inline-size;
  display: flex;
  align-items: center;
  min-width: 5px;
  overflow: hidden;
  background: var(--tone-soft);
  box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--tone) 35%, white);
  color: var(--tone);
  font-size: 12px;
  font-weight: 500;
  white-space: nowrap;
}

/* What is happening now stands out from what is over or yet to come. */
.tone-good,
.tone-bad {
  background: var(--tone);
  box-shadow: none;
  color: var(--card);
}

.block {
  padding: 0;
  border: 0;
  background: var(--muted);
  box-shadow: none;
  color: var(--card);
  font-family: inherit;
}

.block:enabled {
  cursor: pointer;
}

a.visit:hover {
  filter: brightness(0.95);
  text-decoration: none;
}

.visit > span {
  padding-left: 5px;
}

.start {
  display: none;
}

@container (max-width: 75px) {
  .whole {
    display: none;
  }
}

@container (min-width: 38px) and (max-width: 75px) {
  .start {
    display: inline;
  }
}
</style>
