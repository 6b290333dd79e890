<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import { byId } from '../../admin/lists';
import { words } from '../../admin/words';
import StateMessage from '../../guest/ui/StateMessage.vue';
import { defineMessages } from '../../shared/i18n';
import PageFrame from '../ui/PageFrame.vue';
import SpaceDay from './SpaceDay.vue';

const props = defineProps<{ id: string }>();

const t = defineMessages({ unknown: '找不到这个空间' }, { unknown: 'There is no such space' });

const space = computed(() => byId(catalog.spaces, props.id));
const shop = computed(() => byId(catalog.shops, space.value?.shop_id));
</script>

<template>
  <PageFrame :title="space?.name ?? words.space" parent="/">
    <SpaceDay v-if="shop" :shop="shop" :space-id="id" />
    <StateMessage v-else icon="door" :title="t.unknown" />
  </PageFrame>
</template>
