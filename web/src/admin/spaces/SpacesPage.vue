<script setup lang="ts">
import { formatDuration } from '../../shared/time';
import { kindName } from '../../shared/vocabulary';
import { t as energy } from '../../staff/spaces/energy';
import { catalog } from '../catalog';
import { nameOf, ofShop } from '../lists';
import LinkButton from '../ui/LinkButton.vue';
import RecordList from '../ui/RecordList.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import GuestLinkButton from './GuestLinkButton.vue';
import { t } from './spaceWording';

const shopId = useQueryParam('shop');
</script>

<template>
  <RecordList
    icon="door"
    path="/spaces"
    :title="words.spaces"
    :intro="t.intro"
    :add-label="words.addSpace"
    :empty-title="t.empty"
    :headings="[words.shop, t.kind, t.capacity, words.plan, t.cleaning, '']"
    :records="ofShop(catalog.spaces, shopId)"
  >
    <template #filters>
      <ShopFilter v-model="shopId" />
      <LinkButton v-if="catalog.spaces.length > 0" type="default" :to="`/shops/qr-cards?shop=${shopId}`">
        {{ words.qrCards }}
      </LinkButton>
    </template>
    <template #default="{ record: space }">
      <td>
        {{ nameOf(catalog.shops, space.shop_id) }} <span class="muted">{{ space.area }}</span>
      </td>
      <td>{{ kindName(space.kind) }}</td>
      <td>{{ space.capacity }}</td>
      <td>{{ nameOf(catalog.plans, space.rate_plan_id) }}</td>
      <td>{{ space.cleaning_minutes ? formatDuration(space.cleaning_minutes) : '—' }}</td>
      <td class="actions">
        <RouterLink :to="`/spaces/${space.id}/energy`" class="energy">{{ energy.energy }}</RouterLink>
        <GuestLinkButton v-if="!space.retired" :name="space.name" :path="`/spaces/${space.id}`" />
      </td>
    </template>
  </RecordList>
</template>

<style scoped>
.energy {
  margin-right: 16px;
}
</style>
