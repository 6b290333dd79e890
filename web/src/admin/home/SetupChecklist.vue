<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { catalog, inService } from '../catalog';
import GuestLinkButton from '../spaces/GuestLinkButton.vue';
import LinkButton from '../ui/LinkButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import { useChecklist } from './useChecklist';

const STEPS = ['shop', 'plan', 'space', 'device', 'link'] as const;

const t = defineMessages(
  {
    title: '五步开店',
    hint: '按顺序做完，顾客就能扫码预订了。',
    skip: '暂时不用设备',
    steps: {
      shop: ['填写门店信息', '店名、电话和营业时间。'],
      plan: ['定好价格', '最简单的方案只要一个每小时价格。'],
      space: ['添加包间或球桌', '每个可以单独预订的包间、球桌或座位，就是一个空间。'],
      device: ['接上门锁和电源', '顾客用手机开门，进门通电，结束断电。'],
      link: ['把二维码交给顾客', '贴在门口，或发到微信群里。'],
    },
  },
  {
    title: 'Open your shop in five steps',
    hint: 'When these are done, guests can scan a code and book.',
    skip: 'No device for now',
    steps: {
      shop: ['Describe your shop', 'Its name, phone number and opening hours.'],
      plan: ['Set your prices', 'The simplest rate plan is one price per hour.'],
      space: ['Add a room or a table', 'Each room, table or seat that can be booked is a space.'],
      device: ['Connect the lock and the power', 'Guests open the door by phone, and the power follows their visit.'],
      link: ['Give guests the link', 'Put the QR code on the door, or share the link.'],
    },
  },
);

const { done, needed, deviceSkipped, linkSeen } = useChecklist();
const current = computed(() => STEPS.find((step) => !done.value[step]));
const shop = computed(() => inService(catalog.shops)[0]);
const editors = computed(() => ({
  shop: { path: '/shops/new', label: words.addShop },
  plan: { path: '/rate-plans/new', label: words.addPlan },
  space: { path: '/spaces/new', label: words.addSpace },
  device: { path: '/devices/new', label: words.addDevice },
}));
</script>

<template>
  <PanelCard v-if="needed" :title="t.title" :hint="t.hint" flush>
    <ol>
      <li v-for="(step, index) in STEPS" :key="step" :class="{ done: done[step], current: step === current }">
        <span class="number">
          <LineIcon v-if="done[step]" name="check" :size="16" />
          <template v-else>{{ index + 1 }}</template>
        </span>
        <div class="text">
          <p class="strong">{{ t.steps[step][0] }}</p>
          <p v-if="!done[step]" class="muted small">{{ t.steps[step][1] }}</p>
        </div>
        <div v-if="step === current" class="row">
          <NButton v-if="step === 'device'" quaternary @click="deviceSkipped = true">{{ t.skip }}</NButton>
          <LinkButton v-if="step !== 'link'" :to="`${editors[step].path}?guided=1`">
            {{ editors[step].label }}
          </LinkButton>
          <GuestLinkButton
            v-else-if="shop"
            primary
            :name="shop.name"
            :path="`/shops/${shop.id}`"
            @seen="linkSeen = true"
          />
        </div>
      </li>
    </ol>
  </PanelCard>
</template>

<style scoped>
ol {
  margin: 0;
  padding: 0;
}

li {
  display: flex;
  align-items: center;
  gap: 14px;
  padding: 12px 22px;
  border-top: 1px solid var(--line);
}

.text {
  flex: 1;
}

.number {
  display: grid;
  place-items: center;
  width: 28px;
  height: 28px;
  border-radius: 50%;
  background: var(--grey-soft);
  color: var(--muted);
  font-weight: 600;
}

.done {
  color: var(--muted);
}

.done .number {
  background: var(--green-soft);
  color: var(--green);
}

.current .number {
  background: var(--green);
  color: var(--card);
}
</style>
