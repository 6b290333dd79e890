<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { formatDateTime } from '../../shared/time';
import { joinNames, roleName } from '../../shared/vocabulary';
import { dotted } from '../../staff/action';
import { cabinetRunBy, catalog, zoneOf } from '../catalog';
import { nameOf, ofShop } from '../lists';
import RecordList from '../ui/RecordList.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import { deviceStatus, t } from './deviceWording';
import { useLiveDevices } from './useLiveDevices';

const shopId = useQueryParam('shop');
useLiveDevices(() => shopId.value);

/** "Door ×2, Power" */
function summariseOutputs({ outputs }: Schemas['Device']): string {
  const counts = new Map<string, number>();
  for (const { role } of outputs) counts.set(role, (counts.get(role) ?? 0) + 1);
  return joinNames([...counts].map(([role, count]) => (count > 1 ? `${roleName(role)} ×${count}` : roleName(role))));
}
</script>

<template>
  <RecordList
    icon="plug"
    path="/devices"
    :title="words.devices"
    :intro="t.intro"
    :add-label="words.addDevice"
    :empty-title="t.empty"
    :headings="[words.shop, t.outputs, words.status, t.lastSeen]"
    :records="ofShop(catalog.devices, shopId)"
  >
    <template #filters><ShopFilter v-model="shopId" /></template>
    <template #default="{ record: device }">
      <td>{{ nameOf(catalog.shops, device.shop_id) }}</td>
      <td>{{ dotted(cabinetRunBy(device.id)?.name, summariseOutputs(device)) || '—' }}</td>
      <td>
        <span v-if="!device.retired" class="row"
          ><StatusTag v-bind="deviceStatus(device)" />
          <StatusTag v-if="device.self_test === 'failed'" :label="t.failedSelfTest" tone="bad"
        /></span>
      </td>
      <td class="muted">
        {{ device.last_seen_at ? formatDateTime(device.last_seen_at, zoneOf(device.shop_id)) : '—' }}
      </td>
    </template>
  </RecordList>
</template>
