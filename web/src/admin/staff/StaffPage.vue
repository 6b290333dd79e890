<script setup lang="ts">
import { joinNames, staffRoleName } from '../../shared/vocabulary';
import { catalog } from '../catalog';
import { nameOf } from '../lists';
import RecordList from '../ui/RecordList.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import StaffTabs from './StaffTabs.vue';
import { t } from './staffWording';
</script>

<template>
  <RecordList
    icon="people"
    path="/staff"
    :title="words.staff"
    :intro="t.intro"
    :add-label="t.add"
    :empty-title="t.empty"
    :headings="[words.username, t.role, words.shops, t.twoStep]"
    :records="catalog.staff"
  >
    <template #tabs><StaffTabs /></template>
    <template #default="{ record: staff }">
      <td translate="no">{{ staff.username }}</td>
      <td>{{ staffRoleName(staff.role) }}</td>
      <td>{{ staff.shop_ids ? joinNames(staff.shop_ids.map((id) => nameOf(catalog.shops, id))) : words.allShops }}</td>
      <td>
        <StatusTag v-if="staff.totp" :label="t.twoStepOn" tone="good" />
        <template v-else>—</template>
      </td>
    </template>
  </RecordList>
</template>
