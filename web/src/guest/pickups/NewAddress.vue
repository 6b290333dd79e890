<!-- An address and its pin, which comes from the phone, from a tap on the map or, failing both, from the shop. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Pin } from '../../shared/map/pin';
import PinMap from '../../shared/map/PinMap.vue';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { findPhone } from '../nearby/position';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton, VanField } from '../ui/vant';
import type { Place } from './place';

const { service } = defineProps<{ service: Schemas['PickupService'] }>();
const place = defineModel<Place>({ required: true });

const t = defineMessages(
  {
    address: '详细地址',
    example: '小区、楼栋、单元、门牌号',
    locate: '使用我的位置',
    tap: '也可以在地图上点选位置。',
    placed: '位置已标好，不准的话可以拖动标记。',
    located: '已获取您的位置。',
    refused: '没能获取您的位置。请允许浏览器定位后再试。',
    goWithout: '不定位，只按地址上门',
    approximate: (shop: string) => `会派给「${shop}」附近的回收员，按您填写的地址上门。请把地址写完整。`,
  },
  {
    address: 'Address',
    example: 'Street, building and flat',
    locate: 'Use my location',
    tap: 'Or tap your place on the map.',
    placed: 'The pin is set. Drag it if it is off.',
    located: 'We have your location.',
    refused: 'We could not tell where you are. Allow location in your browser, and try again.',
    goWithout: 'Go by my address alone',
    approximate: (shop) =>
      `We will ask collectors near ${shop}, who will find you by your address. Write it out in full.`,
  },
);

/** Nobody can find their home on a bare grid. */
const { data: hasStreets } = useLoad(() =>
  unwrap(api.GET('/map')).then(
    ({ tile_url }) => Boolean(tile_url),
    () => false,
  ),
);

const pins = computed((): Pin[] => {
  const { location, shop } = service;
  return location ? [{ id: 'shop', location, label: shop.name, labelled: true, icon: 'shop', tone: 'grey' }] : [];
});

function setLocation(location?: Schemas['Location'] | null, approximate = false): void {
  place.value = { address: place.value.address, location: location ?? undefined, approximate };
}

const locating = useAction(async () => setLocation(await findPhone({ enableHighAccuracy: true })));
</script>

<template>
  <VanField
    :model-value="place.address"
    :label="t.address"
    :placeholder="t.example"
    label-align="top"
    autocomplete="street-address"
    maxlength="100"
    @update:model-value="place = { ...place, address: $event }"
  />
  <VanButton :loading="locating.busy.value" @click="locating.run">{{ t.locate }}</VanButton>
  <NoticeBox v-if="place.approximate" tone="good" icon="pin">{{ t.approximate(service.shop.name) }}</NoticeBox>
  <NoticeBox v-else-if="locating.error.value" tone="warning" icon="pin">{{ t.refused }}</NoticeBox>
  <NoticeBox v-else-if="place.location && !hasStreets" tone="good" icon="pin">{{ t.located }}</NoticeBox>
  <VanButton
    v-if="service.location && !place.location && (locating.error.value || hasStreets === false)"
    @click="setLocation(service.location, true)"
  >
    {{ t.goWithout }}
  </VanButton>
  <template v-if="hasStreets">
    <PinMap
      :model-value="place.approximate ? undefined : place.location"
      :pins
      choosable
      @update:model-value="setLocation"
    />
    <p class="muted">{{ place.location && !place.approximate ? t.placed : t.tap }}</p>
  </template>
</template>
