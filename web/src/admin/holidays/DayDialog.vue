<script setup lang="ts">
import { ref } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { formatDate } from '../../shared/time';
import { loadCalendars } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import FormField from '../form/FormField.vue';
import TextField from '../form/TextField.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf, words } from '../words';
import { t } from './holidayWording';

const props = defineProps<{ calendar: Schemas['Calendar']; date: string }>();

const listed = props.calendar.days.find((day) => day.date === props.date);
const kind = ref<keyof typeof t.kinds>(listed?.kind ?? 'holiday');
const name = ref(listed?.name ?? '');

async function save(): Promise<void> {
  const params = { path: { id: props.calendar.id, date: props.date } };
  if (kind.value !== 'ordinary') {
    await unwrap(
      api.PUT('/admin/calendars/{id}/days/{date}', { params, body: { kind: kind.value, name: name.value } }),
    );
  } else if (listed) {
    await unwrap(api.DELETE('/admin/calendars/{id}/days/{date}', { params }));
  }
  await loadCalendars();
}
</script>

<template>
  <FormDialog :title="formatDate(date, { dateStyle: 'full' })" :save="save">
    <FormField :label="t.dayKind" field="kind">
      <SegmentedChoice v-model="kind" :options="optionsOf(t.kinds)" />
    </FormField>
    <TextField
      v-if="kind !== 'ordinary'"
      v-model="name"
      :label="words.name"
      field="name"
      :placeholder="t.dayExample"
      required
    />
  </FormDialog>
</template>
