<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { describeRatings } from '../../shared/pickupWording';
import { dialLink } from '../shops/contact';
import { VanButton } from '../ui/vant';

defineProps<{ collector: Schemas['PickupCollector'] }>();

const t = defineMessages(
  { unnamed: '回收员', call: '联系回收员' },
  { unnamed: 'Your collector', call: 'Call collector' },
);
</script>

<template>
  <section class="card row">
    <LineIcon class="muted" name="person" :size="26" />
    <div class="grow">
      <h2>{{ collector.name ?? t.unnamed }}</h2>
      <p class="muted">{{ describeRatings(collector) }}</p>
    </div>
    <VanButton v-if="collector.phone" tag="a" :href="dialLink(collector.phone)">{{ t.call }}</VanButton>
  </section>
</template>

<style scoped>
.van-button {
  height: 42px;
  font-size: 14px;
}
</style>
