<script setup lang="ts" generic="T">
import { NAlert, NButton } from 'naive-ui';
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import PanelCard from '../ui/PanelCard.vue';
import { useField } from './form';
import ListItem from './ListItem.vue';

/** A panel of rows that the owner can add and remove. `field` is where the API has the list. */
const items = defineModel<T[]>({ required: true });
const props = defineProps<{ title: string; hint: string; field: string; addLabel: string; create: () => T }>();
defineSlots<{ default(props: { item: T; path: string }): unknown; empty?(): unknown }>();

const error = computed(useField({ path: () => props.field, label: () => props.title, complaint: () => undefined }));

function remove(index: number): void {
  items.value = items.value.filter((_, other) => other !== index);
}
</script>

<template>
  <PanelCard :title="title" :hint="hint">
    <template #action>
      <NButton size="small" @click="items = [...items, create()]">
        <template #icon><LineIcon name="plus" :size="15" /></template>
        {{ addLabel }}
      </NButton>
    </template>
    <NAlert v-if="error" type="error" data-error>{{ error }}</NAlert>
    <ListItem v-for="(item, index) in items" :key="index" :field="`${field}[${index}]`" @remove="remove(index)">
      <slot :item="item" :path="`${field}[${index}]`" />
    </ListItem>
    <slot v-if="items.length === 0" name="empty" />
  </PanelCard>
</template>
