<script setup lang="ts">
// The frame of every editor: saving, retiring and reinstating, with the affected orders shown first.
import { NAlert, NButton, useMessage } from 'naive-ui';
import { shallowRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { allPages, api, at, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { isBooking, isLoan, type Booking } from '../../shared/orders';
import type { StaffLoan } from '../../staff/records';
import { loadCatalog } from '../catalog';
import LinkButton from '../ui/LinkButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import { words } from '../words';
import AffectedOrders from './AffectedOrders.vue';
import { useForm } from './form';
import FormError from './FormError.vue';
import MergeNotice from './MergeNotice.vue';
import SaveBar from './SaveBar.vue';
import type { Edit } from './useEdit';
import { useUnsavedWarning } from './useUnsavedWarning';

type Resource =
  | 'shops'
  | 'spaces'
  | 'rate-plans'
  | 'devices'
  | 'cabinets'
  | 'titles'
  | 'goods'
  | 'materials'
  | 'staff'
  | 'service-accounts'
  | 'voucher-deals'
  | `${'topup' | 'coupon' | 'card'}-offers`;

/** The records that bookings depend on. */
const BOOKINGS_FILTER: Partial<Record<Resource, string>> = {
  shops: 'shop_id',
  spaces: 'space_id',
  'rate-plans': 'rate_plan_id',
  devices: 'device_id',
};

/** The records that loans depend on. Only retiring one affects them. */
const LOANS_FILTER: Partial<Record<Resource, string>> = { cabinets: 'cabinet_id', titles: 'title_id' };

const props = defineProps<{
  resource: Resource;
  /** Absent while creating. */
  record?: { id: string; name: string; retired: boolean };
  newTitle: string;
  parent: { to: string; label: string };
  /** What retiring this kind of record does. */
  retirementEffect: string;
  /** Whoever is signed in may neither retire nor reinstate this record. */
  keepInService?: boolean;
  edit: Edit;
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
const { busy, attempt, submit } = useForm({ duplicate_isbn: 'isbn' });
const { unsaved, markSaved } = useUnsavedWarning(() => props.edit.draft);
const question = shallowRef<{
  about: 'save' | 'retire';
  bookings?: Booking<Schemas['StaffOrder']>[];
  loans?: StaffLoan[];
}>();

async function affectedBookings(): Promise<Booking<Schemas['StaffOrder']>[] | undefined> {
  const name = BOOKINGS_FILTER[props.resource];
  if (!props.record || !name) return undefined;
  const filter = { [name]: props.record.id };
  const orders = await allPages((page) => api.GET('/admin/bookings', { params: { query: { ...page, ...filter } } }));
  return orders.filter(isBooking);
}

async function affectedLoans(): Promise<StaffLoan[] | undefined> {
  const name = LOANS_FILTER[props.resource];
  if (!props.record || !name) return undefined;
  const filter = { [name]: props.record.id, open: true };
  const orders = await allPages((page) => api.GET('/admin/loans', { params: { query: { ...page, ...filter } } }));
  return orders.filter(isLoan);
}

async function saveAndLeave(): Promise<void> {
  const next = await props.save();
  markSaved();
  message.success(words.saved);
  await loadCatalog().catch(mention);
  await router.push(next ? { path: next, query: route.query } : route.query.guided ? '/' : props.parent.to);
}

async function changeService(action: 'retire' | 'reinstate'): Promise<void> {
  if (!props.record) return;
  await unwrap(api.POST(`/admin/${props.resource}/{id}/${action}`, at(props.record.id)));
  message.success(action === 'retire' ? words.retired : t.reinstated);
  await props.edit.catchUp().catch(mention);
}

/** For a failure after the change itself went through, which must not invite the owner to send it again. */
function mention(error: unknown): void {
  message.error(messageOf(error));
}

async function askIfNeededAndSave(): Promise<void> {
  const bookings = await affectedBookings();
  if (bookings?.length) question.value = { about: 'save', bookings };
  else await saveAndLeave();
}

async function askToRetire(): Promise<void> {
  question.value = { about: 'retire', bookings: await affectedBookings(), loans: await affectedLoans() };
}

function confirm(): void {
  const work = question.value?.about === 'save' ? saveAndLeave : () => changeService('retire');
  question.value = undefined;
  void attempt(work);
}
</script>

<template>
  <PageHeader :title="record?.name ?? newTitle" :parent="parent">
    <template v-if="record && !keepInService">
      <NButton v-if="record.retired" @click="attempt(() => changeService('reinstate'))">{{ t.reinstate }}</NButton>
      <NButton v-else @click="attempt(askToRetire)">{{ t.retire }}</NButton>
    </template>
  </PageHeader>
  <slot name="tabs" />
  <NAlert v-if="record?.retired" type="warning" :title="words.retired">{{ retirementEffect }}</NAlert>
  <div :class="$slots.aside ? 'with-aside' : 'narrow'">
    <div class="stack">
      <MergeNotice :edit="edit" />
      <FormError />
      <slot />
      <SaveBar :busy="busy" :unsaved="unsaved" @save="submit(askIfNeededAndSave)">
        <LinkButton type="default" :to="route.query.guided ? '/' : parent.to">{{ words.cancel }}</LinkButton>
      </SaveBar>
    </div>
    <aside v-if="$slots.aside"><slot name="aside" /></aside>
  </div>
  <AffectedOrders
    v-if="question && record"
    :title="question.about === 'save' ? t.confirmSave : t.confirmRetire(record.name)"
    :effect="question.about === 'retire' ? retirementEffect : undefined"
    :action="question.about === 'save' ? words.save : t.retire"
    :bookings="question.bookings"
    :loans="question.loans"
    @confirm="confirm"
    @cancel="question = undefined"
  />
</template>

<style scoped>
aside {
  position: sticky;
  top: 16px;
}
</style>
