<!-- Reserves a title at one of the cabinets that hold it. When none does, it offers the queue. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration } from '../../shared/time';
import { useMemberAction } from '../account/useMemberAction';
import CabinetChoice from '../cabinets/CabinetChoice.vue';
import OfflineNotice from '../cabinets/OfflineNotice.vue';
import { useLendingRules } from '../loans/useLendingRules';
import NearbyHeading from '../nearby/NearbyHeading.vue';
import DebtSheet from '../payment/DebtSheet.vue';
import BottomBar from '../ui/BottomBar.vue';
import { VanButton } from '../ui/vant';
import LendingTerms from './LendingTerms.vue';
import QueuePanel from './QueuePanel.vue';
import RefusalSheet from './RefusalSheet.vue';

const FIRST_SHOWN = 3;

const { book, cabinetId, refresh } = defineProps<{
  book: Schemas['TitlePage'];
  cabinetId?: string;
  refresh: () => Promise<void>;
}>();

const t = defineMessages(
  {
    where: '在哪里取书',
    more: (count: number) => `还有 ${count} 个书柜`,
    held: (length: string) => `为您保留 ${length}`,
    deposit: (amount: string) => `押金 ${amount}`,
    reserve: '预约借书',
    failed: '没有预约上',
  },
  {
    where: 'Pick it up at',
    more: (count) => `Show ${count} more`,
    held: (length) => `Held for ${length}`,
    deposit: (amount) => `${amount} deposit`,
    reserve: 'Reserve',
    failed: 'We could not reserve that',
  },
);

const router = useRouter();
const { data: rules } = useLendingRules();

const wantedId = ref(cabinetId);
const chosen = computed(
  () =>
    book.holdings.find(({ cabinet }) => cabinet.id === wantedId.value) ??
    book.holdings.find(({ cabinet }) => cabinet.online) ??
    book.holdings[0],
);
const showsAll = ref(false);
const shown = computed(() =>
  book.holdings.filter((holding, index) => showsAll.value || index < FIRST_SHOWN || holding === chosen.value),
);
const note = computed(() => {
  const deposit = chosen.value?.terms.deposit;
  const parts = [
    rules.value && t.held(formatDuration(rules.value.hold_minutes)),
    deposit && t.deposit(formatPrice(deposit)),
  ];
  return parts.filter(Boolean).join(' · ');
});

/** Fixed at the tap: the list can change during a sign-in or a payment, and the guest chose this one. */
let cabinet_id = '';
const { run, busy, error, debtOrderId } = useMemberAction(async () => {
  const order = await unwrap(api.POST('/loans', { body: { title_id: book.id, cabinet_id } }));
  await router.push(`/orders/${order.id}`);
}, refresh);

function reserve(at: string): Promise<void> {
  cabinet_id = at;
  return run();
}
</script>

<template>
  <template v-if="chosen">
    <section class="card stack">
      <NearbyHeading :title="t.where" />
      <CabinetChoice
        v-for="{ cabinet, available } in shown"
        :key="cabinet.id"
        :cabinet="cabinet"
        :copies="available"
        :aria-pressed="cabinet.id === chosen.cabinet.id"
        @click="wantedId = cabinet.id"
      />
      <button v-if="shown.length < book.holdings.length" class="link" @click="showsAll = true">
        {{ t.more(book.holdings.length - shown.length) }}
      </button>
      <OfflineNotice v-if="!chosen.cabinet.online" />
    </section>
    <LendingTerms :terms="chosen.terms" :price="book.price" :rules="rules" />
    <BottomBar :height="76">
      <div class="grow">
        <strong>{{ chosen.cabinet.name }}</strong>
        <p class="muted">{{ note }}</p>
      </div>
      <VanButton class="reserve" type="primary" :loading="busy" @click="reserve(chosen.cabinet.id)">
        {{ t.reserve }}
      </VanButton>
    </BottomBar>
  </template>
  <QueuePanel v-else :book="book" :rules="rules" :refresh="refresh" />
  <DebtSheet v-if="debtOrderId" :order-id="debtOrderId" @paid="run" @close="debtOrderId = undefined" />
  <RefusalSheet :title="t.failed" :error="error" @close="error = undefined" />
</template>

<style scoped>
section {
  gap: 8px;
  padding-top: 10px;
}

.link {
  height: 40px;
}

.reserve {
  min-width: min(116px, 30vw);
}
</style>
