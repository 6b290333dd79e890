<script setup lang="ts">
import { computed } from 'vue';
import SwitchRow from '../../guest/ui/SwitchRow.vue';
import { VanButton } from '../../guest/ui/vant';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';
import { useAction } from '../../shared/useAction';
import DutyTrouble from './DutyTrouble.vue';
import { useShift } from './shift';

const t = defineMessages(
  {
    off: { title: '休息中', text: '上线后会共享你的位置，附近的单会派给你。' },
    starting: { title: '正在定位…', text: '浏览器询问时，请允许定位。' },
    on: '接单中',
    awake: '请保持本页打开，屏幕会常亮。',
    maySleep: '请保持本页打开，不要锁屏，否则收不到新单。',
    trouble: { title: '暂时收不到新单', text: '正在自动重试。' },
    start: '上线接单',
    end: '下线休息',
    pretend: '测试环境：假装我在门店',
  },
  {
    off: { title: 'Off duty', text: 'On duty, you share your location and are offered pickups nearby.' },
    starting: { title: 'Finding you…', text: 'Allow location if your browser asks.' },
    on: 'On duty',
    awake: 'Keep this page open. The screen stays on.',
    maySleep: 'Keep this page open and the screen on, or offers stop.',
    trouble: { title: 'Not getting offers', text: 'We keep trying.' },
    start: 'Go on duty',
    end: 'Go off duty',
    pretend: 'Test mode: pretend I am at the shop',
  },
);

const { duty } = useShift();
const ending = useAction(duty.end);

const live = computed(() => duty.on && duty.signal === 'sent');
const standing = computed(() => {
  if (!duty.on) return t.off;
  if (live.value) return { title: t.on, text: duty.keepsAwake ? t.awake : t.maySleep };
  return duty.signal === 'starting' ? t.starting : t.trouble;
});
</script>

<template>
  <section class="card stack" :class="{ showcase: live }">
    <div class="row">
      <div class="grow" role="status">
        <h2>{{ standing.title }}</h2>
        <p>{{ standing.text }}</p>
      </div>
      <VanButton v-if="duty.on" class="end" @click="ending.run">{{ t.end }}</VanButton>
    </div>
    <VanButton v-if="!duty.on" type="primary" :loading="ending.busy.value" @click="duty.start">{{ t.start }}</VanButton>
    <DutyTrouble />
    <SwitchRow v-if="site?.sandbox && !live" v-model="duty.pretends" :label="t.pretend" />
  </section>
</template>

<style scoped>
h2 {
  font-size: 20px;
}

p {
  font-size: 13px;
  opacity: 0.8;
}

.end {
  height: 42px;
  font-size: 14px;
}
</style>
