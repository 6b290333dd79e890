<!-- Whatever a guarded door still asks of this member, with staff's approval as the way round it. -->
<script setup lang="ts">
import { watch } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import BottomSheet from '../ui/BottomSheet.vue';
import CallLink from '../ui/CallLink.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import FaceCheck from './FaceCheck.vue';
import IdentityForm from './IdentityForm.vue';

const { doorway } = defineProps<{ doorway: Schemas['Doorway'] }>();
const emit = defineEmits<{ close: [] }>();

const t = defineMessages(
  {
    title: '进门核验',
    ask: '请店员确认',
    waiting: '已通知店员，请在门口稍等。等太久的话，请给门店打电话。',
    declined: '店员没有同意您进门。如有疑问或需要退款，请联系门店。',
    minor: '这里不接待未满 18 周岁的未成年人。如需退款，请联系门店。',
    passed: '核验通过，可以开门了。',
    open: '去开门',
  },
  {
    title: 'Before you go in',
    ask: 'Ask staff to approve me',
    waiting: 'Staff have been told. Please wait at the door, and call the shop if it takes long.',
    declined: 'Staff did not approve. Please call the shop about it, or for a refund.',
    minor: 'This space is not open to anyone under 18. Please call the shop for a refund.',
    passed: 'You are cleared, and can open the door.',
    open: 'Go to the door',
  },
);

const { data: check, error, reload } = useLoad(() => unwrap(api.POST('/door-checks/view', { body: doorway })));
usePolling(reload, () => (check.value?.asked ? 2000 : 30_000));
const ask = useAction(() => unwrap(api.POST('/door-checks/staff', { body: doorway })).then(reload));
watch(check, () => (ask.error.value = undefined));
</script>

<template>
  <BottomSheet show :title="t.title" @close="emit('close')">
    <LoadState v-if="!check" :error="error" @retry="reload" />
    <!-- The door waits for a tap, since approval can come when the guest has walked off. -->
    <template v-else-if="!check.barrier">
      <NoticeBox tone="good" icon="check">{{ t.passed }}</NoticeBox>
      <VanButton type="primary" @click="emit('close')">{{ t.open }}</VanButton>
    </template>
    <template v-else>
      <NoticeBox v-if="check.barrier === 'minor'" tone="bad" icon="alert">{{ t.minor }}</NoticeBox>
      <NoticeBox v-else-if="check.asked" tone="good" icon="clock">{{ t.waiting }}</NoticeBox>
      <template v-else>
        <NoticeBox v-if="check.clearance === 'declined'" tone="bad" icon="alert">{{ t.declined }}</NoticeBox>
        <IdentityForm v-else-if="check.barrier === 'real_name'" :shop-id="check.shop_id" @verified="reload" />
        <FaceCheck v-else :check="check" :doorway="doorway" :refresh="reload" />
        <ErrorNotice :error="ask.error.value" />
        <VanButton :loading="ask.busy.value" @click="ask.run">{{ t.ask }}</VanButton>
      </template>
      <CallLink class="muted centred" />
    </template>
  </BottomSheet>
</template>
