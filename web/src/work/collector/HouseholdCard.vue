<script setup lang="ts">
import { computed } from 'vue';
import { dialLink } from '../../guest/shops/contact';
import DetailLine from '../../guest/ui/DetailLine.vue';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import PhotoGrid from '../../guest/ui/PhotoGrid.vue';
import { VanButton } from '../../guest/ui/vant';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { groupDigits } from '../../shared/phone';
import { navigationLinks } from './navigation';
import { describeRequest, type OwnPickup } from './pickupFacts';

const { pickup } = defineProps<{ pickup: OwnPickup }>();

const t = defineMessages(
  {
    apps: { amap: '高德地图', tencent: '腾讯地图', baidu: '百度地图' },
    navigate: '导航',
    approximate: '用户没有定位，请按地址上门，或先打电话问一下。',
    call: (phone: string) => `联系用户 ${phone}`,
  },
  {
    apps: { amap: 'Amap', tencent: 'Tencent', baidu: 'Baidu' },
    navigate: 'Navigate',
    approximate: 'There is no exact location. Go by the address, or call first.',
    call: (phone) => `Call ${phone}`,
  },
);

/** Once it is weighed, the collector has been there. */
const isToVisit = computed(() => pickup.state === 'accepted');
const links = computed(() => pickup.location && navigationLinks(pickup.location, pickup.address ?? ''));
</script>

<template>
  <section class="card stack">
    <div>
      <h2>{{ pickup.address }}</h2>
      <DetailLine v-if="isToVisit" icon="clock">{{ describeRequest(pickup, pickup.shop.timezone) }}</DetailLine>
    </div>
    <NoticeBox v-if="pickup.note" tone="warning">{{ pickup.note }}</NoticeBox>
    <PhotoGrid v-if="pickup.photos.length > 0" :photos="pickup.photos" />
    <NoticeBox v-if="isToVisit && pickup.approximate" tone="warning">{{ t.approximate }}</NoticeBox>
    <nav v-else-if="isToVisit && links" :aria-label="t.navigate">
      <a v-for="(href, app) in links" :key="app" class="choice" :href target="_blank" rel="noreferrer">
        <LineIcon name="navigate" :size="16" />{{ t.apps[app] }}
      </a>
    </nav>
    <VanButton v-if="pickup.phone" tag="a" :href="dialLink(pickup.phone)">
      {{ t.call(groupDigits(pickup.phone)) }}
    </VanButton>
  </section>
</template>

<style scoped>
h2 {
  font-size: 19px;
}

nav {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 6px;
}

.choice {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 4px;
  height: 46px;
  color: var(--green);
  font-size: 14px;
  font-weight: 600;
}
</style>
