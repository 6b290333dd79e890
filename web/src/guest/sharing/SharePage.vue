<script setup lang="ts">
import { token } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import SignInPrompt from '../account/SignInPrompt.vue';
import { loadCabinet } from '../cabinets/loadCabinets';
import { useLendingRules } from '../loans/useLendingRules';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import RulesBox from '../ui/RulesBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import ShareForm from './ShareForm.vue';

/** `cabinetId` is the cabinet whose page the member came from. */
const { cabinetId } = defineProps<{ cabinetId?: string }>();

const t = defineMessages(
  {
    title: '共享图书',
    review: '把书放进书柜，门店审核后，大家就能借到它。',
    yours: '书还是您的，随时可以收回。',
    loss: '如果被借丢或损坏，收到的赔偿金会转入您的余额。',
    closed: '目前不接收共享图书',
  },
  {
    title: 'Share a book',
    review: 'Put it in a cabinet. Once the shop approves it, others can borrow it.',
    yours: 'It stays yours, and you can recall it at any time.',
    loss: 'If a borrower loses or damages it, what they pay goes to your wallet.',
    closed: 'Members’ books are not being taken at present',
  },
);

const { data: rules, error: rulesError, reload: reloadRules } = useLendingRules();
const {
  data: start,
  error,
  reload,
} = useLoad(async () => ({ at: cabinetId ? await loadCabinet(cabinetId) : undefined }));
const retry = () => Promise.all([reload(), reloadRules()]);
</script>

<template>
  <PageFrame :back="cabinetId ? `/cabinets/${cabinetId}` : '/shared'" :title="t.title">
    <LoadState v-if="!start || !rules" :error="error ?? rulesError" @retry="retry" />
    <StateMessage v-else-if="!rules.sharing" icon="book" :title="t.closed" />
    <template v-else>
      <RulesBox
        class="promises"
        :rules="[
          ['cabinet', t.review],
          ['refund', t.yours],
          ['wallet', t.loss],
        ]"
      />
      <ShareForm v-if="token" :at="start.at" />
      <SignInPrompt v-else subject="sharing" />
    </template>
  </PageFrame>
</template>

<style scoped>
.promises {
  padding: 0 4px 4px;
}
</style>
