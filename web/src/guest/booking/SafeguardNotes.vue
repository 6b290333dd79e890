<!-- What the shop will ask, said before the guest has chosen a time. -->
<script setup lang="ts">
import { computed } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import NoticeBox from '../ui/NoticeBox.vue';

const { spaceId } = defineProps<{ spaceId: string }>();

const t = defineMessages(
  {
    real_name: '需实名认证',
    no_minors: '未满 18 周岁不得入内',
    face_check: '进门需人脸核验或店员确认',
    night_review: '23:00–06:00 下单需门店审核',
  },
  {
    real_name: 'Verified name needed',
    no_minors: '18 and over',
    face_check: 'Face check or staff approval at the door',
    night_review: 'Bookings made 23:00–06:00 need approval',
  },
);

const NAMES = ['real_name', 'no_minors', 'face_check', 'night_review'] as const;

const { data } = useLoad(() => unwrap(api.GET('/spaces/{id}/safeguards', at(spaceId))));
const notes = computed(() => NAMES.filter((name) => data.value?.[name]).map((name) => t[name]));
</script>

<template>
  <NoticeBox v-if="notes.length > 0" tone="quiet" icon="shield">{{ notes.join(' · ') }}</NoticeBox>
</template>
