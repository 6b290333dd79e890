<!-- Why the position of a collector who is on duty is not getting through. -->
<script setup lang="ts">
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { defineMessages } from '../../shared/i18n';
import { useShift } from './shift';
import type { Signal } from './useDuty';

const t = defineMessages<Partial<Record<Signal, string>>>(
  {
    refused: '定位被拒绝，没法给你派单。请在浏览器和手机的设置里允许定位。',
    insecure: '这个网址不是 HTTPS，浏览器不提供定位。请告诉店主。',
    unlocated: '手机定不到位置。请打开定位服务，或走到开阔的地方。',
    unsent: '位置没有发出去，请检查网络。',
  },
  {
    refused:
      'Location is refused, so we cannot offer you pickups. Allow it in your browser’s and your phone’s settings.',
    insecure: 'This site is not on HTTPS, so the browser gives no location. Please tell the owner.',
    unlocated: 'Your phone cannot tell where it is. Turn location on, or step outside.',
    unsent: 'Your position is not getting through. Check your connection.',
  },
);

const { duty } = useShift();
</script>

<template>
  <NoticeBox v-if="duty.on && t[duty.signal]" tone="bad" icon="alert">{{ t[duty.signal] }}</NoticeBox>
</template>
