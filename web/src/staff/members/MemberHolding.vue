<!-- One of a member's coupons or hour cards. -->
<script setup lang="ts">
import { catalog, zoneOf } from '../../admin/catalog';
import StatusTag from '../../admin/ui/StatusTag.vue';
import type { Status } from '../../admin/ui/tone';
import { thisMinute } from '../../shared/clock';
import { describeBenefit, describeLimits } from '../../shared/offerWording';
import { formatDateTime, formatDuration, toMillis } from '../../shared/time';
import { dotted } from '../action';
import type { Holding } from '../records';
import { t } from './memberWording';

defineProps<{ holding: Holding }>();

function worthOf(holding: Holding): string {
  if (!('benefit' in holding)) return t.left(formatDuration(holding.minutes_left), formatDuration(holding.minutes));
  const { value, condition } = describeBenefit(holding.benefit);
  return dotted(value, condition);
}

function termsOf({ limits, expires_at }: Holding): string {
  return dotted(describeLimits(limits, catalog.shops), expires_at && t.expires(formatDateTime(expires_at, zoneOf())));
}

function statusOf(holding: Holding): Status {
  if ('benefit' in holding ? holding.state === 'used' : holding.minutes_left === 0)
    return { label: t.used, tone: 'quiet' };
  const expired = holding.expires_at && toMillis(holding.expires_at) <= thisMinute.value;
  return expired ? { label: t.expired, tone: 'quiet' } : { label: t.usable, tone: 'good' };
}
</script>

<template>
  <div>
    <p class="spread">
      <span class="strong">{{ holding.name }}</span>
      <StatusTag v-bind="statusOf(holding)" />
    </p>
    <p>{{ worthOf(holding) }}</p>
    <p class="muted small">{{ termsOf(holding) }}</p>
  </div>
</template>
