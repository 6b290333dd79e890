<script setup lang="ts">
import { computed, onScopeDispose, ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { cellName } from '../../shared/lendingWording';
import { onNotice, pushConnected } from '../../shared/push';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import BookLine from '../books/BookLine.vue';
import OpenableCell from '../cabinets/OpenableCell.vue';
import ConfirmedAction from '../orders/ConfirmedAction.vue';
import { loadShop } from '../shops/loadShop';
import CallButton from '../ui/CallButton.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import OwnersLoans from './OwnersLoans.vue';
import { standingOf } from './standing';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  {
    answer: '门店回复：',
    wayOut: '已通知门店。您可以再试一次，或致电门店。',
    recall: { label: '收回这本书', title: '要收回这本书吗？', confirm: '确认收回', dismiss: '继续共享' },
    recallText: '收回后不再外借。如果已有人预约或借走，要等书回到书柜后再取。',
    share: '共享一本书',
  },
  {
    answer: 'The shop says: ',
    wayOut: 'We have alerted the shop. Try again, or call them.',
    recall: {
      label: 'Recall this book',
      title: 'Recall this book?',
      confirm: 'Yes, recall it',
      dismiss: 'Keep sharing',
    },
    recallText: 'It will no longer be lent. If somebody has reserved or borrowed it, you can take it once it is back.',
    share: 'Share a book',
  },
);

const { data: copy, error, reload } = useLoad(() => unwrap(api.GET('/shared-copies/{id}', at(id))));
onScopeDispose(onNotice(({ type, data }) => (type === 'hello' || data?.copy_id === id) && void reload()));
// No notice tells an owner that the door has opened.
usePolling(reload, () =>
  copy.value?.unlock === 'opening' ? 700 : copy.value?.awaits_report || !pushConnected.value ? 3000 : 30_000,
);

const shopId = computed(() => copy.value?.shop_id);
const { data: shop } = useLoad(async () => (shopId.value ? loadShop(shopId.value) : undefined), [shopId]);

const standing = computed(() => copy.value && standingOf(copy.value));
const canRecall = computed(
  () =>
    copy.value &&
    ['shelved', 'on_loan'].includes(copy.value.state) &&
    ['in_review', 'listed'].includes(copy.value.listing),
);
const hasOpened = ref(false);
/** Until the owner comes to take the book back, the cell's latest unlock is the one that they put it in with. */
const visit = computed(() => {
  const current = copy.value;
  return current?.unlock === 'opened' && !current.awaits_report && !hasOpened.value
    ? { ...current, unlock: null }
    : current;
});

async function open(): Promise<void> {
  await unwrap(api.POST('/shared-copies/{id}/open', at(id)));
  hasOpened.value = true;
}
const recall = () => unwrap(api.POST('/shared-copies/{id}/recall', at(id)));
</script>

<template>
  <LoadState v-if="!copy || !visit || !standing" :error="error" @retry="reload" />
  <template v-else>
    <ErrorNotice :error="error" />
    <div class="row">
      <BookLine :book="copy" />
      <span v-if="copy.can_open" class="badge" :class="`tone-${standing.tone}`">{{ standing.title }}</span>
    </div>
    <NoticeBox v-if="copy.answer" tone="quiet">{{ t.answer }}{{ copy.answer }}</NoticeBox>
    <section v-if="copy.can_open" class="card stack">
      <OpenableCell
        :visit="visit"
        :purpose="copy.state === 'arriving' ? 'put' : 'take'"
        :way-out="t.wayOut"
        :phone="shop?.phone"
        :request="open"
        :refresh="reload"
      />
      <p v-if="!visit.unlock" class="muted centred">{{ standing.text }}</p>
    </section>
    <StateMessage v-else v-bind="standing">
      <RouterLink v-if="copy.cell" class="link" :to="`/cabinets/${copy.cabinet_id}`">
        {{ copy.cabinet_name }} · {{ cellName(copy.cell) }}
      </RouterLink>
      <CallButton v-if="standing.tone === 'bad'" :phone="shop?.phone" />
      <VanButton v-if="copy.state === 'removed'" to="/share">{{ t.share }}</VanButton>
    </StateMessage>
    <OwnersLoans v-if="shop && copy.loans.length > 0" :loans="copy.loans" :zone="shop.timezone" />
    <ConfirmedAction v-if="canRecall" :wording="t.recall" :act="recall" :refresh="reload">
      <p>{{ t.recallText }}</p>
    </ConfirmedAction>
  </template>
</template>

<style scoped>
.link {
  white-space: normal;
}
</style>
