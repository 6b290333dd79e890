<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui';
import { useTemplateRef } from 'vue';
import { api, messageOf, problemOf, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { loadCalendars } from '../catalog';
import { t } from './holidayWording';

const props = defineProps<{ calendar: Schemas['Calendar'] }>();
const emit = defineEmits<{ imported: [year: string] }>();
const message = useMessage();
const picker = useTemplateRef('picker');

const { busy, error, run } = useAction(async (file: File) => {
  const before = new Set(props.calendar.days.map((day) => JSON.stringify(day)));
  const { days } = await unwrap(
    api.POST('/admin/calendars/{id}/import', {
      params: { path: { id: props.calendar.id } },
      body: await file.text(),
      headers: { 'Content-Type': 'application/octet-stream' },
      // The file goes as it is. The server judges whether it is a year of holidays.
      bodySerializer: (text) => text,
    }),
  );
  await loadCalendars();
  const changed = days.filter((day) => !before.has(JSON.stringify(day))).pop();
  if (!changed) return message.warning(t.nothingImported);
  emit('imported', changed.date.slice(0, 4));
  return message.success(t.imported);
});

async function importPicked(): Promise<void> {
  const file = picker.value?.files?.[0];
  if (!picker.value || !file) return;
  // Otherwise picking the same file again would go unnoticed.
  picker.value.value = '';
  await run(file);
  // The server's reasons for refusing a file are written for programmers.
  const refused = [400, 413, 422].includes(problemOf(error.value)?.status ?? 0);
  if (error.value) message.error(refused ? t.unusableFile : messageOf(error.value), { duration: 8000 });
}
</script>

<template>
  <NButton type="primary" :loading="busy" @click="picker?.click()">{{ t.importYear }}</NButton>
  <input ref="picker" type="file" accept=".json,application/json" hidden @change="importPicked" />
</template>
