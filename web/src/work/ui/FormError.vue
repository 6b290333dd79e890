<script setup lang="ts">
import { computed } from 'vue';
import { useFormError } from '../../admin/form/form';
import NoticeBox from '../../guest/ui/NoticeBox.vue';

const error = computed(useFormError());
</script>

<template>
  <NoticeBox v-if="error" tone="bad" icon="alert" data-error>{{ error }}</NoticeBox>
</template>
