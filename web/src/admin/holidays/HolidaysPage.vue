<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { api, unwrap } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';
import { today } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { catalog, loadCalendars, zoneOf } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import TextField from '../form/TextField.vue';
import { byId, choices, inService } from '../lists';
import EmptyState from '../ui/EmptyState.vue';
import FilterSelect from '../ui/FilterSelect.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import StatusTag from '../ui/StatusTag.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';
import DayDialog from './DayDialog.vue';
import { t } from './holidayWording';
import ImportButton from './ImportButton.vue';
import MonthGrid from './MonthGrid.vue';

const calendarId = useQueryParam('calendar');
const yearParam = useQueryParam('year');
const editedDate = ref<string>();
const newName = ref<string>();

const calendar = computed(() => byId(catalog.calendars, calendarId.value) ?? catalog.calendars[0]);
const year = computed(() => Number(/^\d{4}$/.test(yearParam.value) ? yearParam.value : today(zoneOf()).slice(0, 4)));
const months = computed(() => Array.from({ length: 12 }, (_, n) => `${year.value}-${String(n + 1).padStart(2, '0')}`));
const days = computed(() => calendar.value?.days.filter((day) => day.date.startsWith(`${year.value}-`)) ?? []);
const count = (kind: string) => days.value.filter((day) => day.kind === kind).length;
const users = computed(() => inService(catalog.shops).filter((shop) => shop.calendar_id === calendar.value?.id));

async function createCalendar(): Promise<void> {
  const created = await unwrap(api.POST('/admin/calendars', { body: { name: newName.value ?? '' } }));
  await loadCalendars();
  calendarId.value = created.id;
}
</script>

<template>
  <PageHeader :title="words.holidays" :intro="t.intro">
    <FilterSelect
      v-if="catalog.calendars.length > 1"
      :model-value="calendar?.id ?? ''"
      :options="choices(catalog.calendars)"
      :label="t.calendar"
      @update:model-value="calendarId = $event"
    />
    <NButton @click="newName = ''">{{ t.newCalendar }}</NButton>
    <ImportButton v-if="calendar" :calendar="calendar" @imported="yearParam = $event" />
  </PageHeader>

  <PanelCard
    v-if="calendar"
    :title="calendar.name"
    :hint="users.length > 0 ? t.usedBy(joinNames(users.map((shop) => shop.name))) : t.unused"
  >
    <template #action>
      <div class="row">
        <NButton quaternary circle :aria-label="t.previousYear" @click="yearParam = String(year - 1)">
          <LineIcon name="back" />
        </NButton>
        <span class="strong year">{{ year }}</span>
        <NButton quaternary circle :aria-label="t.nextYear" @click="yearParam = String(year + 1)">
          <LineIcon name="forward" />
        </NButton>
      </div>
    </template>
    <NAlert v-if="days.length === 0" type="info" :title="t.emptyYear(year)">{{ t.importHint }}</NAlert>
    <p v-else class="row">
      <StatusTag :label="`${t.kinds.holiday} ${count('holiday')}`" tone="good" />
      <StatusTag :label="`${t.kinds.workday} ${count('workday')}`" tone="warning" />
    </p>
    <div class="months">
      <MonthGrid v-for="month in months" :key="month" :month="month" :days="days" @pick="editedDate = $event" />
    </div>
    <DayDialog v-if="editedDate" :calendar="calendar" :date="editedDate" @close="editedDate = undefined" />
  </PanelCard>
  <EmptyState v-else icon="study" :title="t.noCalendars" />

  <FormDialog v-if="newName !== undefined" :title="t.newCalendar" :save="createCalendar" @close="newName = undefined">
    <TextField v-model="newName" :label="words.name" field="name" :placeholder="t.calendarExample" required />
  </FormDialog>
</template>

<style scoped>
.year {
  font-size: 18px;
}

.months {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
  gap: 20px 32px;
}
</style>
