<!-- Says so while there is no public address, without which no merchant account can be saved. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { t } from './serviceWording';

const { data: brand } = useLoad(() => unwrap(api.GET('/admin/settings/brand')));
</script>

<template>
  <NAlert v-if="brand && !brand.values.public_url" type="warning">
    {{ t.needsAddress }} <RouterLink to="/settings/brand">{{ t.toAddress }}</RouterLink>
  </NAlert>
</template>
