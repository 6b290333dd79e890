<script setup lang="ts">
import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import LoadState from '../ui/LoadState.vue';
import NotFound from '../ui/NotFound.vue';
import PageFrame from '../ui/PageFrame.vue';
import { legalTitles, type LegalDocument } from './legal';

defineProps<{ name: LegalDocument }>();

const { data: legal, error, reload } = useLoad(() => unwrap(api.GET('/legal')));
</script>

<template>
  <PageFrame back="/" :title="legalTitles[name]">
    <LoadState v-if="!legal" :error="error" @retry="reload" />
    <article v-else-if="legal[name]" class="card stack">
      <h1>{{ legalTitles[name] }}</h1>
      <p>{{ legal[name] }}</p>
    </article>
    <NotFound v-else />
  </PageFrame>
</template>

<style scoped>
p {
  line-height: 1.7;
  white-space: pre-wrap;
}
</style>
