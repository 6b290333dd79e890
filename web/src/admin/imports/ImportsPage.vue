<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { language } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import LoadState from '../ui/LoadState.vue';
import PageHeader from '../ui/PageHeader.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import ImportColumns from './ImportColumns.vue';
import ImportFile from './ImportFile.vue';
import { t } from './importWording';

const asked = useQueryParam('kind');
const kinds = useLoad(async () => (await unwrap(api.GET('/admin/imports'))).items, [language]);
const chosen = computed(() => kinds.data.value?.find(({ kind }) => kind === asked.value) ?? kinds.data.value?.[0]);
</script>

<template>
  <PageHeader :title="words.imports" :intro="t.intro" />
  <LoadState v-slot="{ data }" :load="kinds">
    <template v-if="chosen">
      <SegmentedChoice
        :model-value="chosen.kind"
        :options="data.map(({ kind, title }) => ({ value: kind, label: title }))"
        @update:model-value="asked = $event"
      />
      <ImportColumns :kind="chosen" />
      <ImportFile :key="chosen.kind" :kind="chosen.kind" />
    </template>
  </LoadState>
</template>
