<!-- Takes the member's name and number, and waits with them if staff have to check those. -->
<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue';
import { api, problemOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import CallLink from '../ui/CallLink.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LoadState from '../ui/LoadState.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { VanField } from '../ui/vant';
import PhotoButton from './PhotoButton.vue';

const { shopId } = defineProps<{ shopId: string }>();
const emit = defineEmits<{ verified: [] }>();

const t = defineMessages(
  {
    why: '这家门店需要登记顾客的真实身份，只需认证一次。',
    privacy: '信息由门店或腾讯云核验，证件号码加密保存，注销账号时一并删除。',
    document: '证件类型',
    resident_card: '居民身份证',
    other: '护照等其他证件',
    name: '姓名',
    number: '证件号码',
    born: '出生日期',
    photoNeeded: '需要店员审核。请拍一张本人手持证件的照片，审核后即删除。',
    addPhoto: '拍摄手持证件照',
    retake: '已选好照片，点此重拍',
    send: '同意并提交',
    waiting: '已提交，等待店员审核。通过后这里会自动继续。',
    rejected: (reason: string) => `上次未通过：${reason}`,
  },
  {
    why: 'This shop has to know who its guests are. You do this only once.',
    privacy: 'The shop or Tencent Cloud checks it. Your number is stored encrypted, and deleted with your account.',
    document: 'Document',
    resident_card: 'Chinese ID card',
    other: 'Passport or other',
    name: 'Full name',
    number: 'Number',
    born: 'Born on',
    photoNeeded: 'Staff will check this. Add a photo of yourself holding the document, which is then deleted.',
    addPhoto: 'Take the photo',
    retake: 'Photo added. Take it again',
    send: 'Agree and send',
    waiting: 'Sent. Staff are checking it, and this carries on by itself when they have.',
    rejected: (reason) => `It was not accepted: ${reason}`,
  },
);

const { data: own, error, reload } = useLoad(() => unwrap(api.GET('/me/identity')));
const isWaiting = computed(() => own.value?.identity?.state === 'pending');
usePolling(reload, () => (isWaiting.value ? 3000 : 60_000));
watch(
  () => own.value?.verified,
  (verified) => verified && emit('verified'),
);

const DOCUMENTS: Schemas['IdentityDocument'][] = ['resident_card', 'other'];
const document = ref(DOCUMENTS[0]);
const typed = reactive({ name: '', number: '', born_on: '' });
const photo = ref<string>();
const isReviewed = ref(false);
const isOther = computed(() => document.value === 'other');
const needsPhoto = computed(() => isReviewed.value || isOther.value);
const isComplete = computed(
  () =>
    typed.name.trim() && typed.number.trim() && (!isOther.value || typed.born_on) && (!needsPhoto.value || photo.value),
);

async function send(): Promise<void> {
  const born_on = isOther.value ? typed.born_on : undefined;
  const body = { ...typed, born_on, shop_id: shopId, document: document.value, photo: photo.value };
  try {
    own.value = await unwrap(api.POST('/me/identity', { body }));
  } catch (refusal) {
    if (problemOf(refusal)?.code !== 'photo_needed') throw refusal;
    isReviewed.value = true;
  }
}
</script>

<template>
  <LoadState v-if="!own" :error="error" @retry="reload" />
  <template v-else-if="isWaiting">
    <NoticeBox tone="good" icon="clock">{{ t.waiting }}</NoticeBox>
    <CallLink class="muted centred" />
  </template>
  <SubmitForm v-else :label="t.send" :act="send" :disabled="!isComplete" :entry="JSON.stringify(typed)">
    <NoticeBox v-if="own.identity?.answer" tone="warning">{{ t.rejected(own.identity.answer) }}</NoticeBox>
    <p v-else>{{ t.why }}</p>
    <ChoiceGroup
      v-model="document"
      :label="t.document"
      :choices="DOCUMENTS.map((value) => ({ value, text: t[value] }))"
      :columns="2"
    />
    <VanField v-model="typed.name" :label="t.name" autocomplete="name" maxlength="100" center />
    <VanField v-model="typed.number" :label="t.number" autocomplete="off" maxlength="24" center />
    <VanField v-if="isOther" v-model="typed.born_on" :label="t.born" type="date" center />
    <template v-if="needsPhoto">
      <NoticeBox tone="quiet">{{ t.photoNeeded }}</NoticeBox>
      <PhotoButton :label="photo ? t.retake : t.addPhoto" @taken="photo = $event" />
    </template>
    <p class="muted">{{ t.privacy }}</p>
  </SubmitForm>
</template>
