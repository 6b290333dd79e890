<script setup lang="ts">
import { useMessage } from 'naive-ui';
import { api, fileBody, messageOf, problemOf, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { loadCalendars } from '../catalog';
import FileButton from '../ui/FileButton.vue';
import { t } from './holidayWording';

const props = defineProps<{ calendar: Schemas['Calendar'] }>();
const emit = defineEmits<{ imported: [year: string] }>();
const message = useMessage();

const { busy, error, run } = useAction(async (file: File) => {
  const before = new Set(props.calendar.days.map((day) => JSON.stringify(day)));
  const { days } = await unwrap(
    api.POST('/admin/calendars/{id}/import', { params: { path: { id: props.calendar.id } }, ...fileBody(file) }),
  );
  await loadCalendars();
  const changed = days.filter((day) => !before.has(JSON.stringify(day))).pop();
  if (!changed) return message.warning(t.nothingImported);
  emit('imported', changed.date.slice(0, 4));
  return message.success(t.imported);
});

async function importPicked([file]: [File, ...File[]]): Promise<void> {
  await run(file);
  // The server's reasons for refusing a file are written for programmers.
  const refused = [400, 413, 422].includes(problemOf(error.value)?.status ?? 0);
  if (error.value) message.error(refused ? t.unusableFile : messageOf(error.value), { duration: 8000 });
}
</script>

<template>
  <FileButton type="primary" accept=".json,application/json" :loading="busy" @pick="importPicked">{{
    t.importYear
  }}</FileButton>
</template>
