<script setup lang="ts">
// The frame of every editor: saving, retiring and reinstating, with the affected bookings shown first.
import { NAlert, NButton, useMessage } from 'naive-ui';
import { shallowRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { allPages, api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { loadCatalog } from '../catalog';
import LinkButton from '../ui/LinkButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import { words } from '../words';
import AffectedBookings from './AffectedBookings.vue';
import { useForm } from './form';
import FormError from './FormError.vue';
import { useUnsavedWarning } from './useUnsavedWarning';

const BOOKINGS_FILTER = { shops: 'shop_id', spaces: 'space_id', 'rate-plans': 'rate_plan_id', devices: 'device_id' };

const props = defineProps<{
  resource: keyof typeof BOOKINGS_FILTER;
  /** Absent while creating. */
  record?: { id: string; name: string; retired: boolean };
  newTitle: string;
  parent: { to: string; label: string };
  /** What retiring this kind of record does. */
  retirementEffect: string;
  draft: object;
  /** May return the page to go to next. */
  save: () => Promise<string | undefined>;
}>();

const t = defineMessages(
  {
    retire: '停用',
    reinstate: '恢复使用',
    reinstated: '已恢复使用',
    confirmSave: '保存这些修改？',
    confirmRetire: (name: string) => `停用“${name}”？`,
  },
  {
    retire: 'Retire',
    reinstate: 'Reinstate',
    reinstated: 'Back in service',
    confirmSave: 'Save these changes?',
    confirmRetire: (name) => `Retire “${name}”?`,
  },
);

const route = useRoute();
const router = useRouter();
const message = useMessage();
const { busy, attempt, submit } = useForm();
const markSaved = useUnsavedWarning(() => props.draft);
const question = shallowRef<{ about: 'save' | 'retire'; bookings: Schemas['StaffOrder'][] }>();

async function affectedBookings(): Promise<Schemas['StaffOrder'][]> {
  if (!props.record) return [];
  const filter = { [BOOKINGS_FILTER[props.resource]]: props.record.id };
  return allPages((page) => api.GET('/admin/bookings', { params: { query: { ...page, ...filter } } }));
}

async function saveAndLeave(): Promise<void> {
  const next = await props.save();
  markSaved();
  message.success(words.saved);
  await refreshCatalog();
  await router.push(next ? { path: next, query: route.query } : route.query.guided ? '/' : props.parent.to);
}

async function changeService(action: 'retire' | 'reinstate'): Promise<void> {
  if (!props.record) return;
  await unwrap(api.POST(`/admin/${props.resource}/{id}/${action}`, { params: { path: { id: props.record.id } } }));
  message.success(action === 'retire' ? words.retired : t.reinstated);
  await refreshCatalog();
}

/** The change itself went through, so a failure here must not invite the owner to send it again. */
async function refreshCatalog(): Promise<void> {
  await loadCatalog().catch((error: unknown) => message.error(messageOf(error)));
}

async function askIfNeededAndSave(): Promise<void> {
  const bookings = await affectedBookings();
  if (bookings.length > 0) question.value = { about: 'save', bookings };
  else await saveAndLeave();
}

async function askToRetire(): Promise<void> {
  question.value = { about: 'retire', bookings: await affectedBookings() };
}

function confirm(): void {
  const work = question.value?.about === 'save' ? saveAndLeave : () => changeService('retire');
  question.value = undefined;
  void attempt(work);
}
</script>

<template>
  <PageHeader :title="record?.name ?? newTitle" :parent="parent">
    <NButton v-if="record?.retired" @click="attempt(() => changeService('reinstate'))">{{ t.reinstate }}</NButton>
    <NButton v-else-if="record" @click="attempt(askToRetire)">{{ t.retire }}</NButton>
  </PageHeader>
  <NAlert v-if="record?.retired" type="warning" :title="words.retired">{{ retirementEffect }}</NAlert>
  <FormError />
  <div :class="$slots.aside ? 'with-aside' : 'alone'">
    <div class="stack">
      <slot />
      <footer class="row">
        <NButton type="primary" class="save" :loading="busy" @click="submit(askIfNeededAndSave)">
          {{ words.save }}
        </NButton>
        <LinkButton type="default" :to="route.query.guided ? '/' : parent.to">{{ words.cancel }}</LinkButton>
      </footer>
    </div>
    <aside v-if="$slots.aside"><slot name="aside" /></aside>
  </div>
  <AffectedBookings
    v-if="question && record"
    :title="question.about === 'save' ? t.confirmSave : t.confirmRetire(record.name)"
    :effect="question.about === 'retire' ? retirementEffect : undefined"
    :action="question.about === 'save' ? words.save : t.retire"
    :bookings="question.bookings"
    @confirm="confirm"
    @cancel="question = undefined"
  />
</template>

<style scoped>
.alone {
  max-width: 800px;
}

aside {
  position: sticky;
  top: 16px;
}

footer {
  position: sticky;
  bottom: 0;
  z-index: 2;
  margin: -12px 0;
  padding: 12px 0;
  background: var(--paper);
}

.save {
  min-width: 110px;
}
</style>
