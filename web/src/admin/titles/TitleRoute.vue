<!-- Hands a page the title that its address names. There are too many titles for the catalog to keep. -->
<script setup lang="ts">
import type { Component } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { useCurrent } from '../../staff/useCurrent';
import LoadState from '../ui/LoadState.vue';

const props = defineProps<{ id: string; page: Component }>();
const title = useCurrent(
  'board',
  useLoad(() => unwrap(api.GET('/admin/titles/{id}', at(props.id)))),
);
</script>

<template>
  <LoadState v-slot="{ data }" :load="title"><component :is="page" :record="data" /></LoadState>
</template>
