<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { catalog, idInService, inService } from '../catalog';
import { t as pickups } from '../pickups/pickupsPageWording';
import GuestLinkButton from '../spaces/GuestLinkButton.vue';
import LinkButton from '../ui/LinkButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf, words } from '../words';
import { useChecklist } from './useChecklist';

const t = defineMessages(
  {
    lines: { spaces: '包间、球桌、座位', lending: '共享书柜', pickups: '上门回收' },
    numerals: { 3: '三', 4: '四', 5: '五', 6: '六' } as Record<number, string>,
    titles: {
      spaces: (count?: string) => `${count}步开店`,
      lending: (count?: string) => `${count}步开始借书`,
      pickups: (count?: string) => `${count}步开始上门回收`,
    },
    hints: {
      spaces: '按顺序做完，顾客就能扫码预订了。',
      lending: '按顺序做完，顾客就能扫码借书了。',
      pickups: '按顺序做完，顾客就能预约上门回收了。',
    },
    toCabinet: '去上架',
    skip: '暂时不用设备',
    steps: {
      shop: ['填写门店信息', '店名、电话和营业时间。'],
      plan: ['定好价格', '最简单的方案只要一个每小时价格。'],
      space: ['添加包间或球桌', '每个可以单独预订的包间、球桌或座位，就是一个空间。'],
      device: ['接上门锁和电源', '顾客用手机开门，进门通电，结束断电。'],
      services: ['接入收款和登录验证码', '顾客用短信验证码登录，付的钱直接进你的商户账户。'],
      link: ['把二维码交给顾客', '贴在门口，或发到微信群里。'],
      cabinet: ['添加书柜并联网', '有多少格口、能感应到什么。保存后会给出控制器的连接设置。'],
      books: ['把书放进去', '在书柜前用手机工作台最方便；书多的话，也可以用表格导入。'],
      material: ['定好回收价格', '收哪些废品，每公斤付给顾客多少钱。'],
      collector: ['添加回收员', '填上手机号，回收员就能在自己的手机上接单。'],
      card: ['把二维码贴到书柜上', '顾客扫码就能借书、还书。借期和逾期费可以在“设置”里修改。'],
    },
  },
  {
    lines: { spaces: 'Rooms, tables or seats', lending: 'Book cabinets', pickups: 'Doorstep recycling' },
    numerals: { 3: 'three', 4: 'four', 5: 'five', 6: 'six' },
    titles: {
      spaces: (count) => `Open your shop in ${count} steps`,
      lending: (count) => `Start lending in ${count} steps`,
      pickups: (count) => `Start collecting in ${count} steps`,
    },
    hints: {
      spaces: 'When these are done, guests can scan a code and book.',
      lending: 'When these are done, guests can scan a code and borrow.',
      pickups: 'When these are done, households can ask for a pickup.',
    },
    toCabinet: 'Go to the cabinet',
    skip: 'No device for now',
    steps: {
      shop: ['Describe your shop', 'Its name, phone number and opening hours.'],
      plan: ['Set your prices', 'The simplest rate plan is one price per hour.'],
      space: ['Add a room or a table', 'Each room, table or seat that can be booked is a space.'],
      device: ['Connect the lock and the power', 'Guests open the door by phone, and the power follows their visit.'],
      services: [
        'Set up payments and sign-in codes',
        'Guests sign in with a texted code, and pay straight into your merchant account.',
      ],
      link: ['Give guests the link', 'Put the QR code on the door, or share the link.'],
      cabinet: [
        'Add a cabinet and connect it',
        'Say how many cells it has and what it senses. You then get its connection settings.',
      ],
      books: [
        'Put books in',
        'It is quickest with the phone app at the cabinet. Many books can be imported from a table.',
      ],
      material: ['Say what you buy', 'Each material, and what you pay for a kilogram of it.'],
      collector: ['Enrol a collector', 'With their phone number, they can take pickups on their own phone.'],
      card: [
        'Put the QR code on the cabinet',
        'Guests scan it to borrow and return. The loan period and fines are in Settings.',
      ],
    },
  },
);

const { line, canChoose, steps, done, needed, deviceSkipped, linkSeen, cardSeen } = useChecklist();
const current = computed(() => steps.value.find((step) => !done.value[step]));
const shop = computed(() => inService(catalog.shops)[0]);
const editors = computed(() => ({
  shop: { path: '/shops/new', label: words.addShop },
  plan: { path: '/rate-plans/new', label: words.addPlan },
  space: { path: '/spaces/new', label: words.addSpace },
  device: { path: '/devices/new', label: words.addDevice },
  cabinet: { path: '/cabinets/new', label: words.addCabinet },
  material: { path: '/pickups/materials/new', label: pickups.addMaterial },
  services: { path: '/services', label: words.toServices },
  books: { path: `/cabinets/${idInService(catalog.cabinets)}`, label: t.toCabinet },
}));
</script>

<template>
  <PanelCard v-if="needed" :title="t.titles[line](t.numerals[steps.length])" :hint="t.hints[line]" flush>
    <template v-if="canChoose" #action><SegmentedChoice v-model="line" :options="optionsOf(t.lines)" /></template>
    <ol>
      <li v-for="(step, index) in steps" :key="step" :class="{ done: done[step], current: step === current }">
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
          <LinkButton
            v-if="step === 'card'"
            :to="`/shops/qr-cards?shop=${inService(catalog.cabinets)[0]?.shop_id}`"
            @click.capture="cardSeen = true"
            >{{ words.qrCards }}</LinkButton
          >
          <LinkButton v-else-if="step === 'collector'" to="/pickups/collectors?enrol=1">{{
            pickups.addCollector
          }}</LinkButton>
          <LinkButton v-else-if="step !== 'link'" :to="`${editors[step].path}?guided=1`">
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
