<!-- The heading of a list that can be sorted by distance. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import NoticeBox from '../ui/NoticeBox.vue';
import { locate, position } from './position';

defineProps<{ title: string }>();

const t = defineMessages(
  {
    locate: '按距离排序',
    locating: '正在定位…',
    located: '由近到远',
    notLocated: '没能获取您的位置，请允许浏览器定位后再试。',
  },
  {
    locate: 'Sort by distance',
    locating: 'Finding you…',
    located: 'Nearest first',
    notLocated: 'We could not tell where you are. Allow location in your browser and try again.',
  },
);

const { run, busy, error } = useAction(locate);
</script>

<template>
  <div class="row">
    <h2 class="grow">{{ title }}</h2>
    <span v-if="position" class="muted">{{ t.located }}</span>
    <button v-else class="link" type="button" @click="run">{{ busy ? t.locating : t.locate }}</button>
  </div>
  <NoticeBox v-if="error" tone="warning" icon="pin">{{ t.notLocated }}</NoticeBox>
</template>

<style scoped>
.row {
  height: 36px;
}

.link {
  height: 100%;
  font-size: 14px;
}
</style>
