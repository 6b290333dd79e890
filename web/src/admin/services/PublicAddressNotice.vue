<!-- Says so while there is no public address, without which no merchant account can be saved. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { publicAddress } from '../../shared/site';
import { t } from './serviceWording';
</script>

<template>
  <NAlert v-if="!publicAddress" type="warning">
    {{ t.needsAddress }} <RouterLink to="/settings/brand">{{ t.toAddress }}</RouterLink>
  </NAlert>
</template>
