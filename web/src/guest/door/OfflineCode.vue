<!-- The code that this phone has kept, while its visit cannot be loaded. -->
<script setup lang="ts">
import { computed } from 'vue';
import { problemOf } from '../../shared/api';
import { keptCode } from './keptCodes';
import KeypadCode from './KeypadCode.vue';

const { visit, error } = defineProps<{ visit: string; error: unknown }>();

const kept = computed(() => (problemOf(error)?.status === 404 ? undefined : keptCode(visit)));
</script>

<template>
  <KeypadCode v-if="kept" :kept="kept" />
</template>
