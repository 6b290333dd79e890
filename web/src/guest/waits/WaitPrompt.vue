<!-- Offers the waiting list on a day that has taken times. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { formatDay, formatTime, MINUTE, toRfc3339 } from '../../shared/time';
import LengthStepper from '../booking/LengthStepper.vue';
import { USUAL_MINUTES, useSelection } from '../booking/useSelection';
import BottomSheet from '../ui/BottomSheet.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import JoinWaitForm from './JoinWaitForm.vue';

const t = defineMessages(
  {
    prompt: '想要的时间被订了？',
    title: '排队候补',
    text: '有人取消时会在这里提醒您，先订先得。候补不收费。',
    start: (day: string) => `${day}几点开始`,
  },
  {
    prompt: 'Is your time taken?',
    title: 'Join the waiting list',
    text: 'If it comes free we tell you here, and the first to book gets it. Waiting costs nothing.',
    start: (day) => `${day}, from`,
  },
);

const selection = useSelection();
const shown = ref(false);
const chosenStart = ref<number>();
const minutes = ref(USUAL_MINUTES);

const choices = computed(() =>
  (selection.starts ?? [])
    .filter(({ taken }) => taken)
    .map(({ at }) => ({ value: at, text: formatTime(at, selection.zone) })),
);
const startLabel = computed(() => t.start(formatDay(selection.date, selection.zone)));
const wanted = computed(() => {
  const at = choices.value.find(({ value }) => value === chosenStart.value)?.value;
  if (at === undefined) return undefined;
  return { space_id: selection.space.id, start: toRfc3339(at), end: toRfc3339(at + minutes.value * MINUTE) };
});
</script>

<template>
  <p v-if="choices.length > 0" class="muted">
    {{ t.prompt }} <button class="link" @click="shown = true">{{ t.title }}</button>
  </p>
  <BottomSheet :show="shown" :title="t.title" destroy-on-close @close="shown = false">
    <p class="muted">{{ t.text }}</p>
    <h3>{{ startLabel }}</h3>
    <ChoiceGroup v-model="chosenStart" :label="startLabel" :choices="choices" :columns="5" />
    <LengthStepper v-model="minutes" />
    <JoinWaitForm :wanted="wanted" />
  </BottomSheet>
</template>

<style scoped>
/* A finger's worth to tap, in a line of small text. */
.link {
  margin: -10px 0;
  padding: 10px 0;
}
</style>
