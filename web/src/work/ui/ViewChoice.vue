<script setup lang="ts">
import { optionsOf } from '../../admin/words';
import ChoiceRow from './ChoiceRow.vue';

const view = defineModel<string>({ required: true });
/** Labels by view. */
defineProps<{ views: Record<string, string> }>();
</script>

<template>
  <ChoiceRow :options="optionsOf(views)" :chosen="[view]" @choose="view = $event" />
</template>
