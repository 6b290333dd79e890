<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import { useRouter } from 'vue-router';
import { api, fileBody, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { useLoad } from '../../shared/useLoad';
import { requireSignIn } from '../account/signIn';
import { useMemberAction } from '../account/useMemberAction';
import DebtSheet from '../payment/DebtSheet.vue';
import { rememberContact } from '../shops/contact';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoteField from '../ui/NoteField.vue';
import PhotoPicker from '../ui/PhotoPicker.vue';
import { toast } from '../ui/toast';
import { VanButton } from '../ui/vant';
import NewAddress from './NewAddress.vue';
import type { Place } from './place';
import SavedAddresses from './SavedAddresses.vue';
import SwitchRow from '../ui/SwitchRow.vue';
import WindowPicker from './WindowPicker.vue';

const MOST_PHOTOS = 6;

/** `firstService` stands in until the place says which shop is the nearest. */
const { firstService } = defineProps<{ firstService: Schemas['PickupService'] }>();

const t = defineMessages(
  {
    where: '上门地址',
    save: '保存为常用地址',
    what: '要回收什么',
    note: '备注（选填）',
    example: '例如：两捆纸箱，一袋塑料瓶',
    bulky: '有大件（家具、家电）',
    fee: (amount: string) => `需先支付上门费 ${amount}，取消全额退回`,
    noFee: '不收上门费',
    missing: { address: '请先填写地址。', location: '请先在「上门地址」里确定位置。', window: '请选择上门时段。' },
    now: '叫回收员上门',
    later: '预约上门回收',
  },
  {
    where: 'Where',
    save: 'Save this address',
    what: 'What you have',
    note: 'Note (optional)',
    example: 'Such as: two bundles of cardboard',
    bulky: 'Bulky items (furniture, appliances)',
    fee: (amount) => `A ${amount} call-out fee is paid first, and refunded if you cancel`,
    noFee: 'No call-out fee',
    missing: {
      address: 'Enter your address first.',
      location: 'Set your location under Where first.',
      window: 'Choose a time first.',
    },
    now: 'Request a pickup',
    later: 'Book the pickup',
  },
);

const router = useRouter();
const place = shallowRef<Place>({ address: '' });
const saves = ref(true);
const later = ref(false);
const windowId = ref<string>();
const note = ref('');
const bulky = ref(false);
const photos = ref<string[]>([]);
const uploading = ref(false);

const location = computed(() => place.value.location);
const nearest = useLoad(
  async () => location.value && unwrap(api.GET('/pickup-service', { params: { query: location.value } })),
  [location],
);
const service = computed(() => nearest.data.value ?? firstService);
watch(service, ({ shop }) => rememberContact(shop), { immediate: true });

const missing = computed(() => {
  if (!place.value.address.trim()) return t.missing.address;
  if (!location.value) return t.missing.location;
  return later.value && !windowId.value ? t.missing.window : undefined;
});

const store = async (file: File) =>
  (await requireSignIn()) ? unwrap(api.POST('/uploads', fileBody(file))) : undefined;

const { run, busy, error, debtOrderId } = useMemberAction(
  async () => {
    const { id, address, location, approximate } = place.value;
    if (!location) return;
    const where = { address: address.trim(), location };
    const body = {
      ...where,
      approximate,
      note: note.value.trim() || undefined,
      window_id: later.value ? windowId.value : undefined,
      bulky: bulky.value,
      photos: photos.value,
    };
    const order = await unwrap(api.POST('/pickups', { body }));
    // The pickup stands even if there is no room for another address.
    if (saves.value && !id && !approximate)
      await unwrap(api.POST('/addresses', { body: where })).catch((refusal: unknown) => toast(messageOf(refusal)));
    await router.push(`/orders/${order.id}`);
  },
  (problem) => problem?.code.startsWith('window_') && nearest.reload(),
);
// A window that was refused is no news once another is chosen.
watch(windowId, (chosen) => chosen && (error.value = undefined));
</script>

<template>
  <section class="card stack">
    <h2>{{ t.where }}</h2>
    <SavedAddresses v-model="place" />
    <template v-if="!place.id">
      <NewAddress v-model="place" :service />
      <SwitchRow v-if="!place.approximate" v-model="saves" :label="t.save" />
    </template>
  </section>
  <WindowPicker v-model="windowId" v-model:later="later" :service />
  <section class="card stack">
    <h2>{{ t.what }}</h2>
    <NoteField v-model="note" :label="t.note" :placeholder="t.example" />
    <PhotoPicker v-model="photos" v-model:busy="uploading" :most="MOST_PHOTOS" :store />
    <SwitchRow
      v-model="bulky"
      :label="t.bulky"
      :hint="service.call_out_fee ? t.fee(formatPrice(service.call_out_fee)) : t.noFee"
    />
  </section>
  <ErrorNotice :error="error ?? nearest.error.value" />
  <VanButton type="primary" :disabled="Boolean(missing) || uploading" :loading="busy" @click="run">
    {{ later ? t.later : t.now }}
  </VanButton>
  <p v-if="missing" class="muted centred">{{ missing }}</p>
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="run" @close="debtOrderId = undefined" />
</template>
