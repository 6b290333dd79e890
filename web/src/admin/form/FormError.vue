<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { computed } from 'vue';
import { useFormError } from './form';

const error = computed(useFormError());
</script>

<template>
  <NAlert v-if="error" type="error" data-error>{{ error }}</NAlert>
</template>
