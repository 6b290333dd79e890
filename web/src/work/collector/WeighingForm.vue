<script setup lang="ts">
import { computed, reactive } from 'vue';
import ConfirmedAction from '../../guest/orders/ConfirmedAction.vue';
import WeighingSlip from '../../guest/pickups/WeighingSlip.vue';
import AmountRow from '../../guest/ui/AmountRow.vue';
import { VanButton } from '../../guest/ui/vant';
import { api, at, randomHex, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Pickup } from '../../shared/orders';
import { draftOf, priced, type Entry } from './weighing';
import WeighingEntry from './WeighingEntry.vue';

const MOST_ENTRIES = 50;

const { pickup } = defineProps<{ pickup: Pickup<Schemas['PickupToWeigh']>; refresh: () => Promise<void> }>();

const t = defineMessages(
  {
    title: '称重',
    add: '再加一项',
    payout: '回收款',
    incomplete: '每一项都要选品类、填重量。',
    needsPhotos: '每一项都要选品类、填重量、拍照。',
    review: { label: '核对称重单', title: '请再核对一遍', confirm: '发给用户', dismiss: '返回修改' },
    final: '发出后不能再改。',
  },
  {
    title: 'Weighing',
    add: 'Add an item',
    payout: 'Payout',
    incomplete: 'Each item needs a material and a weight.',
    needsPhotos: 'Each item needs a material, a weight and a photo.',
    review: {
      label: 'Review the slip',
      title: 'One last look',
      confirm: 'Send to the household',
      dismiss: 'Change it',
    },
    final: 'Once it is sent, you cannot change it.',
  },
);

const blank = (key = randomHex(4)): Entry => ({ key, materialId: '', kilograms: '' });

const draft = draftOf(pickup.id);
const entries = computed(() => (draft.value.length > 0 ? draft.value : [blank('first')]));
const uploading = reactive<Record<string, boolean | undefined>>({});

const items = computed(() => entries.value.flatMap((entry) => priced(entry, pickup.prices) ?? []));
const payout = computed(() => items.value.reduce((sum, { amount }) => sum + amount, 0));
const complete = computed(
  () =>
    items.value.length === entries.value.length && items.value.every(({ photo }) => photo || !pickup.requires_photos),
);

function change(key: string, changes: Partial<Entry>): void {
  draft.value = entries.value.map((entry) => (entry.key === key ? { ...entry, ...changes } : entry));
}

async function send(): Promise<void> {
  const body = { items: items.value.map(({ material_id, grams, photo }) => ({ material_id, grams, photo })) };
  await unwrap(api.POST('/orders/{id}/weigh', { ...at(pickup.id), body }));
  draft.value = [];
}
</script>

<template>
  <section class="card stack">
    <h2>{{ t.title }}</h2>
    <WeighingEntry
      v-for="(entry, index) in entries"
      :key="entry.key"
      v-model:uploading="uploading[entry.key]"
      :entry
      :number="index + 1"
      :prices="pickup.prices"
      :removable="entries.length > 1"
      @change="change(entry.key, $event)"
      @remove="draft = entries.filter(({ key }) => key !== entry.key)"
    />
    <VanButton v-if="entries.length < MOST_ENTRIES" @click="draft = [...entries, blank()]">{{ t.add }}</VanButton>
    <dl><AmountRow :label="t.payout" :amount="payout" strong /></dl>
    <ConfirmedAction
      :wording="t.review"
      :act="send"
      :refresh
      :disabled="!complete || entries.some(({ key }) => uploading[key])"
      prominent
    >
      <WeighingSlip :items :total-label="t.payout" />
      <p class="muted">{{ t.final }}</p>
    </ConfirmedAction>
    <p v-if="!complete" class="muted centred">{{ pickup.requires_photos ? t.needsPhotos : t.incomplete }}</p>
  </section>
</template>
