<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { useTemplateRef, watch } from 'vue';
import { messageOf, problemOf } from '../../shared/api';
import { joinNames } from '../../shared/vocabulary';
import FileButton from '../ui/FileButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import ImportPreview from './ImportPreview.vue';
import { t } from './importWording';
import { CHINESE_ENCODING, useImport } from './useImport';

const props = defineProps<{ kind: string }>();
const { fileName, encoding, report, busy, error, preview, previewAs, apply } = useImport(props.kind);

const chooser = useTemplateRef('chooser');
watch([report, error], () => chooser.value?.scrollIntoView(), { flush: 'post' });
</script>

<template>
  <PanelCard :title="t.check" :hint="t.checkHint">
    <div ref="chooser" class="row chooser">
      <FileButton
        :type="fileName ? 'default' : 'primary'"
        accept=".xlsx,.csv"
        :loading="busy"
        @pick="([file]) => preview(file)"
      >
        {{ fileName ? t.chooseAnother : t.choose }}
      </FileButton>
      <span class="muted">{{ fileName }}</span>
    </div>
    <NAlert v-if="error" type="error">{{ messageOf(error) }}</NAlert>
    <div v-if="problemOf(error)?.code === 'not_utf8'">
      <NButton type="primary" @click="previewAs(CHINESE_ENCODING)">{{ t.readAs(CHINESE_ENCODING) }}</NButton>
    </div>

    <NAlert v-if="report?.applied" type="success" :title="t.done(report.counts.new)" />
    <template v-else-if="report">
      <NAlert v-if="report.ignored_columns.length > 0" type="warning">
        {{ t.ignored(joinNames(report.ignored_columns)) }}
      </NAlert>
      <NAlert v-if="report.ignored_sheets.length > 0" type="warning">{{
        t.ignoredSheets(joinNames(report.ignored_sheets))
      }}</NAlert>
      <NAlert v-if="report.counts.invalid > 0" type="error" :title="t.faulty(report.counts.invalid)">
        {{ t.faultyAdvice }}
      </NAlert>
      <NAlert v-else-if="report.counts.new === 0" type="info" :title="t.nothingNew">
        <template v-if="report.counts.unchanged > 0">{{ t.allKnown(report.counts.unchanged) }}</template>
      </NAlert>
      <template v-else>
        <NAlert type="info" :title="t.ready(report.counts.new)">
          <p v-if="report.counts.unchanged > 0">{{ t.skipped(report.counts.unchanged) }}</p>
          <p v-if="encoding">{{ t.checkCharacters(encoding) }}</p>
        </NAlert>
        <div>
          <NButton type="primary" :loading="busy" @click="apply">{{ t.apply(report.counts.new) }}</NButton>
        </div>
      </template>
    </template>
  </PanelCard>
  <ImportPreview v-if="report && !report.applied" :report="report" />
</template>

<style scoped>
/* Keeps the panel's title in view. */
.chooser {
  scroll-margin-top: 100px;
}
</style>
