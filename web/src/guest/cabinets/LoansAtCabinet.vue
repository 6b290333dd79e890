<!-- What the member has come to a cabinet for: reservations to pick up, and books to return. -->
<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { cellName } from '../../shared/lendingWording';
import type { Loan } from '../../shared/orders';
import { useAction } from '../../shared/useAction';
import { requireSignIn } from '../account/signIn';
import BookLine from '../books/BookLine.vue';
import { describeLoan } from '../loans/describeLoan';
import { openCell } from '../loans/openCell';
import ReturnForm from '../loans/ReturnForm.vue';
import { useOpenLoans } from '../loans/useOpenLoans';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LinkRow from '../ui/LinkRow.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import { VanButton } from '../ui/vant';
import type { Cabinet } from './loadCabinets';

const { cabinet } = defineProps<{ cabinet: Cabinet }>();

const t = defineMessages(
  { title: '我的书', signIn: '登录后取书或还书', open: '开柜取书', giveBack: '还到这里', view: '查看', sheet: '还书' },
  {
    title: 'Your books',
    signIn: 'Sign in to pick up or return',
    open: 'Open cell',
    giveBack: 'Return here',
    view: 'View',
    sheet: 'Return the book',
  },
);

const router = useRouter();
const { data: all, error, reload } = useOpenLoans();
const loans = computed(() => all.value?.filter((loan) => loan.can_return || loan.cabinet_id === cabinet.id) ?? []);

const show = (loan: Loan) => router.push(`/orders/${loan.id}`);
const opening = shallowRef<string>();
const open = useAction(async (loan: Loan) => {
  opening.value = loan.id;
  await openCell(loan.id).finally(() => (opening.value = undefined));
  await show(loan);
});

const returningId = shallowRef<string>();
const returning = computed(() => all.value?.find(({ id }) => id === returningId.value));
</script>

<template>
  <LinkRow v-if="!token" icon="person" :label="t.signIn" @click="requireSignIn" />
  <LoadNotice v-else-if="!all && error" :error="error" @retry="reload" />
  <section v-else-if="loans.length > 0" class="card stack">
    <h2>{{ t.title }}</h2>
    <div v-for="loan in loans" :key="loan.id" class="row" role="group" :aria-label="loan.title">
      <RouterLink class="row grow" :to="`/orders/${loan.id}`">
        <BookLine :book="loan" :note="loan.pickup_code && loan.cell ? cellName(loan.cell) : describeLoan(loan)" />
      </RouterLink>
      <VanButton v-if="loan.pickup_code" type="primary" :loading="opening === loan.id" @click="open.run(loan)">
        {{ t.open }}
      </VanButton>
      <VanButton v-else-if="loan.can_return" type="primary" @click="returningId = loan.id">{{ t.giveBack }}</VanButton>
      <VanButton v-else @click="show(loan)">{{ t.view }}</VanButton>
    </div>
    <ErrorNotice :error="open.error.value" />
  </section>
  <BottomSheet v-if="returning" show :title="t.sheet" @close="returningId = undefined">
    <ReturnForm :order="returning" :refresh="reload" :at="cabinet" @done="$router.push(`/orders/${$event}`)" />
  </BottomSheet>
</template>

<style scoped>
.van-button {
  flex: none;
  height: 42px;
  font-size: 14px;
}
</style>
