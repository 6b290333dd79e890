<!-- Asks for consent, and then for a face. -->
<script setup lang="ts">
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton } from '../ui/vant';
import PhotoButton from './PhotoButton.vue';

const { doorway, refresh } = defineProps<{
  check: Schemas['DoorCheck'];
  doorway: Schemas['Doorway'];
  refresh: () => Promise<void>;
}>();

const t = defineMessages(
  {
    purpose: '门店用人脸核验确认进门的是您本人。门口的照片比对后即丢弃，只保留结果。',
    bases: {
      consent: '照片会连同姓名和证件号码发给腾讯云，与权威库比对。',
      portrait: '需要先拍一张正脸照作为比对依据，加密保存在门店的系统里。',
    },
    choice: '您可以不同意，改由店员确认；也可以随时在“我的 → 个人信息”里撤回。',
    agree: '同意人脸核验',
    agreeWithPortrait: '同意并拍摄正脸照',
    confirmation: '第一次需要店员确认您的照片，以后刷脸即可进门。',
    noService: '这家门店由店员确认后开门。',
    stopped: '人脸核验未通过，请联系店员确认。',
    mismatch: '人脸不符，已通知店员。可以再试一次。',
    camera: '请正对门口的摄像头，或用手机拍一张正脸照。',
    phone: '请在光线充足处拍一张正脸照。',
    byCamera: '用门口摄像头核验',
    byPhone: '拍照核验',
  },
  {
    purpose:
      'The shop checks that it is you at the door. The picture is compared and thrown away; only the result is kept.',
    bases: {
      consent: 'It goes to Tencent Cloud with your name and ID number, to be compared with the national register.',
      portrait: 'It is compared with a portrait that you take now, which the shop’s system keeps encrypted.',
    },
    choice: 'You can say no and ask staff instead, or withdraw at any time under Your account → Your data.',
    agree: 'Agree to face checks',
    agreeWithPortrait: 'Agree and take a portrait',
    confirmation: 'Staff confirm your portrait this once. After that, your face is enough.',
    noService: 'Staff approve each guest at this shop.',
    stopped: 'The face check did not pass. Please ask staff.',
    mismatch: 'That face did not match, and staff have been told. You can try again.',
    camera: 'Face the camera at the door, or take a selfie.',
    phone: 'Take a selfie in good light.',
    byCamera: 'Use the door’s camera',
    byPhone: 'Take a selfie',
  },
);

const agree = useAction((portrait?: string) =>
  unwrap(api.PUT('/me/face-consent', { body: { portrait } })).then(refresh),
);
const show = useAction((photo?: string) =>
  unwrap(api.POST('/door-checks/face', { body: { ...doorway, photo } })).then(refresh),
);
</script>

<template>
  <NoticeBox v-if="!check.may_show_face" tone="warning" icon="alert">{{ t.stopped }}</NoticeBox>
  <p v-else-if="check.face_obstacle === 'no_service'">{{ t.noService }}</p>
  <p v-else-if="check.face_obstacle === 'confirmation'">{{ t.confirmation }}</p>
  <template v-else-if="check.face_obstacle">
    <p>{{ t.purpose }} {{ t.bases[check.face_obstacle] }}</p>
    <p class="muted">{{ t.choice }}</p>
    <ErrorNotice :error="agree.error.value" />
    <VanButton v-if="check.face_obstacle === 'consent'" type="primary" :loading="agree.busy.value" @click="agree.run()">
      {{ t.agree }}
    </VanButton>
    <PhotoButton v-else :label="t.agreeWithPortrait" :busy="agree.busy.value" selfie @taken="agree.run" />
  </template>
  <template v-else>
    <NoticeBox v-if="check.clearance === 'mismatch'" tone="warning" icon="alert">{{ t.mismatch }}</NoticeBox>
    <p v-else>{{ check.has_camera ? t.camera : t.phone }}</p>
    <ErrorNotice :error="show.error.value" />
    <VanButton v-if="check.has_camera" type="primary" :loading="show.busy.value" @click="show.run()">
      {{ t.byCamera }}
    </VanButton>
    <PhotoButton :label="t.byPhone" :busy="show.busy.value" selfie @taken="show.run" />
  </template>
</template>
