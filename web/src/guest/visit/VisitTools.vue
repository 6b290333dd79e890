<!-- Whatever else the guest can do just now, a tile each. -->
<script setup lang="ts">
import { computed } from 'vue';
import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { toMillis } from '../../shared/time';
import ShareDoor from '../door/ShareDoor.vue';
import type { OrderProps } from '../orders/orderProps';
import { isRunning } from '../orders/status';
import SheetButton from '../ui/SheetButton.vue';
import ToolRow from '../ui/ToolRow.vue';
import ToolTile from '../ui/ToolTile.vue';
import ExtendOptions from './ExtendOptions.vue';
import PauseForm from './PauseForm.vue';
import ReportForm from './ReportForm.vue';
import ServiceForm from './ServiceForm.vue';
import WifiDetails from './WifiDetails.vue';

const props = defineProps<OrderProps>();

const t = defineMessages(
  {
    extend: { label: '续时', title: '再续多久？' },
    pause: { label: '暂停', title: '暂停一会儿？' },
    change: '改时间/换房',
    share: { label: '分享开门', title: '让朋友也能开门' },
    wifi: 'Wi-Fi',
    service: { label: '呼叫服务' },
    report: { label: '反馈问题' },
  },
  {
    extend: { label: 'Extend', title: 'How much longer?' },
    pause: { label: 'Pause', title: 'Take a break?' },
    change: 'Change',
    share: { label: 'Share door', title: 'Let friends open the door' },
    wifi: 'Wi-Fi',
    service: { label: 'Call for service' },
    report: { label: 'Report a problem' },
  },
);

/** A guest who comes early may find the room dirty or in use before they have started. */
const atHand = computed(() => isRunning(props.order) || now.value >= toMillis(props.order.opens_at));
const canPause = computed(() => {
  const { metered, state, pause_left_seconds } = props.order;
  return metered && state === 'in_progress' && pause_left_seconds > 0;
});
</script>

<template>
  <ToolRow>
    <SheetButton v-if="order.can_extend && !order.pending_change" v-slot="{ close }" icon="plus" v-bind="t.extend">
      <ExtendOptions v-bind="props" @done="close" />
    </SheetButton>
    <SheetButton v-if="canPause" v-slot="{ close }" icon="pause" v-bind="t.pause">
      <PauseForm v-bind="props" @done="close" />
    </SheetButton>
    <ToolTile
      v-if="order.can_change && !order.pending_change"
      icon="swap"
      :label="t.change"
      @click="$router.push(`/orders/${order.id}/change`)"
    />
    <SheetButton v-if="order.has_lock || order.has_street_door" v-slot="{ close }" icon="share" v-bind="t.share">
      <ShareDoor v-bind="props" @done="close" />
    </SheetButton>
    <template v-if="atHand">
      <SheetButton v-if="order.has_wifi" icon="wifi" :label="t.wifi"><WifiDetails :order-id="order.id" /></SheetButton>
      <SheetButton v-slot="{ close }" icon="bell" v-bind="t.service">
        <ServiceForm :order-id="order.id" @done="close" />
      </SheetButton>
      <SheetButton v-slot="{ close }" icon="alert" v-bind="t.report">
        <ReportForm v-bind="props" @done="close" />
      </SheetButton>
    </template>
  </ToolRow>
</template>
