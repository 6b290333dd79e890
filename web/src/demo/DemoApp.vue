<script setup lang="ts">
import { computed, useTemplateRef, watchEffect } from 'vue';
import { contactName } from '../guest/shops/contact';
import { messageOf, problemOf } from '../shared/api';
import { defineMessages, otherLanguage, switchLanguage } from '../shared/i18n';
import CabinetCard from './CabinetCard.vue';
import ClockPanel from './ClockPanel.vue';
import DistrictPanel from './DistrictPanel.vue';
import GuestPhone from './GuestPhone.vue';
import LoginLinks from './LoginLinks.vue';
import RushPanel from './RushPanel.vue';
import ShopHardware from './ShopHardware.vue';
import { useDemo } from './useDemo';

const t = defineMessages(
  {
    title: 'Wuren 演示',
    intro:
      '订一间房、付款、点「开门」，看门锁和电源随之动作；或者从书柜借一本书。再拔掉一台设备，或把时间往后拨，看看会发生什么。',
    loading: '正在连接虚拟设备…',
    notDemo: '这台服务器没有运行演示。请用 wuren demo 启动。',
  },
  {
    title: 'Wuren demo',
    intro:
      'Book a room, pay and tap “Open door”, and watch the lock and the power follow, or borrow a book from a cabinet. Then unplug a device or move the clock.',
    loading: 'Connecting to the virtual hardware…',
    notDemo: 'This server is not running the demo. Start one with “wuren demo”.',
  },
);

const { demo, loadError, plug, handleCabinet, setFaults, moveClock, startRush, askForPickup } = useDemo();

const phone = useTemplateRef('phone');
const showSale = (id: string) => phone.value?.show(`/sales/${id}`);
const showPickups = () => phone.value?.show('/pickups');

const failure = computed(() => {
  if (problemOf(loadError.value)?.status === 404) return t.notDemo;
  const error =
    loadError.value ??
    [plug, handleCabinet, setFaults, moveClock, startRush, askForPickup].map(({ error }) => error.value).find(Boolean);
  return error ? messageOf(error) : undefined;
});
/** The shop that the guest app is showing comes first, so that its door opens in plain sight. */
const shopNames = computed(() =>
  [...new Set(demo.value?.devices.map((device) => device.shop_name))].sort(
    (a, b) => Number(b === contactName.value) - Number(a === contactName.value),
  ),
);

watchEffect(() => (document.title = t.title));
</script>

<template>
  <div class="layout">
    <GuestPhone v-if="demo" ref="phone" />
    <main>
      <header class="line">
        <h1><img src="/assets/icon.svg" alt="" width="28" height="28" />{{ t.title }}</h1>
        <button class="button" :lang="otherLanguage.lang" @click="switchLanguage">{{ otherLanguage.name }}</button>
      </header>
      <p v-if="failure" class="panel failure" role="alert">{{ failure }}</p>
      <p v-else-if="!demo" class="panel note" role="status">{{ t.loading }}</p>
      <template v-if="demo">
        <p class="note">{{ t.intro }}</p>
        <LoginLinks :demo="demo" />
        <RushPanel :rush="demo.rush" :busy="startRush.busy.value" @start="startRush.run(showSale)" />
        <ClockPanel :server-time="demo.now" :busy="moveClock.busy.value" @move="moveClock.run" />
        <DistrictPanel
          :district="demo.district"
          :busy="askForPickup.busy.value"
          @request="askForPickup.run(showPickups)"
        />
        <ShopHardware
          v-for="name in shopNames"
          :key="name"
          :name="name"
          :devices="demo.devices.filter((device) => device.shop_name === name)"
          @plug="plug.run"
        >
          <CabinetCard
            v-for="cabinet in demo.cabinets.filter(({ shop_name }) => shop_name === name)"
            :key="cabinet.id"
            :cabinet="cabinet"
            :books-in-hand="demo.books_in_hand"
            @handle="handleCabinet.run(cabinet.id, $event)"
            @faults="setFaults.run(cabinet.id, $event)"
          />
        </ShopHardware>
      </template>
    </main>
  </div>
</template>

<style scoped>
.layout {
  display: flex;
  align-items: flex-start;
  gap: 32px;
  max-width: 1560px;
  margin: 0 auto;
  padding: 20px clamp(16px, 2.5vw, 32px);
}

main {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
}

h1 {
  display: flex;
  align-items: center;
  gap: 10px;
  font-size: 22px;
}

.failure {
  background: var(--amber-soft);
  color: var(--amber);
}
</style>
