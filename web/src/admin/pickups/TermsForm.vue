<script setup lang="ts">
import { api, at, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import ListPanel from '../form/ListPanel.vue';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import RulesForm from '../form/RulesForm.vue';
import SwitchField from '../form/SwitchField.vue';
import { useEdit } from '../form/useEdit';
import { toWindowDraft, unlessEmpty, type WindowDraft } from '../form/window';
import WindowFields from '../form/WindowFields.vue';
import PanelCard from '../ui/PanelCard.vue';

type Terms = Schemas['PickupTerms'];
type Row = { times: WindowDraft; capacity: number };

const props = defineProps<{ shopId: string; terms: Terms; readLatest: () => Promise<Terms> }>();

const t = defineMessages(
  {
    title: '上门与称重',
    hint: '回收单归离顾客最近、且有回收员的门店，按那家门店的规则办。',
    fee: '大件上门费',
    feeHint: '有大件物品的顾客先付这笔钱才派单，取消时退回。填 0 表示不收。',
    photos: '称重必须拍照',
    photosHint: '回收员要为每一项拍照，有异议时便于核对。',
    windows: '可预约的时段',
    windowsHint: '顾客可以选“尽快上门”，也可以预约这些时段。已有的预约不受修改影响。',
    add: '添加时段',
    none: '没有时段，顾客只能选“尽快上门”。',
    capacity: '最多接几单',
    capacityHint: '每天的这个时段约满后，就不能再约。',
    unit: '单',
  },
  {
    title: 'Calling and weighing',
    hint: 'A pickup belongs to the nearest shop that has collectors, and follows that shop’s terms.',
    fee: 'Call-out fee for bulky items',
    feeHint: 'Paid before a collector is sent, and refunded if the pickup is cancelled. 0 means no fee.',
    photos: 'Photos required',
    photosHint: 'The collector must photograph each item that they weigh, which helps in a dispute.',
    windows: 'Time windows',
    windowsHint: 'Households can ask for a pickup now, or book one of these. Those already booked keep their times.',
    add: 'Add a window',
    none: 'With no windows, households can only ask for a pickup now.',
    capacity: 'Capacity',
    capacityHint: 'On each day, the window can be booked until it has this many.',
    unit: 'pickups',
  },
);

const edit = useEdit(
  props.terms,
  ({ call_out_fee, requires_photos, windows }) => ({
    call_out_fee,
    requires_photos,
    windows: windows.map((window): Row => ({ times: toWindowDraft(window), capacity: window.capacity })),
  }),
  props.readLatest,
);
const { draft } = edit;
const newRow = (): Row => ({ times: { days: [], from: '09:00', to: '12:00' }, capacity: 10 });

function save(): Promise<void> {
  const windows = draft.windows.map(({ times, capacity }) => ({ ...times, days: unlessEmpty(times.days), capacity }));
  const body = { ...draft, windows };
  return edit.update((headers) => api.PUT('/admin/shops/{id}/pickup-terms', { ...at(props.shopId), headers, body }));
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard :title="t.title" :hint="t.hint">
      <MoneyField
        v-model="draft.call_out_fee"
        class="beside"
        :label="t.fee"
        field="call_out_fee"
        :hint="t.feeHint"
        required
      />
      <SwitchField v-model="draft.requires_photos" :label="t.photos" field="requires_photos" :hint="t.photosHint" />
    </PanelCard>
    <ListPanel
      v-model="draft.windows"
      :title="t.windows"
      :hint="t.windowsHint"
      field="windows"
      :add-label="t.add"
      :create="newRow"
    >
      <template #default="{ item, path }">
        <WindowFields v-model="item.times" :path="path" />
        <NumberField
          v-model="item.capacity"
          class="beside"
          :label="t.capacity"
          :field="`${path}.capacity`"
          :hint="t.capacityHint"
          :unit="t.unit"
          required
        />
      </template>
      <template #empty
        ><p class="muted">{{ t.none }}</p></template
      >
    </ListPanel>
  </RulesForm>
</template>
