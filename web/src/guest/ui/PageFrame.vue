<script setup lang="ts">
import { computed, watchEffect } from 'vue';
import { defineMessages, otherLanguage, switchLanguage } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { site } from '../../shared/site';
import SiteFooter from '../brand/SiteFooter.vue';
import LoanReminder from '../loans/LoanReminder.vue';
import { trade } from '../offerings';
import TicketReminder from '../sales/TicketReminder.vue';
import NativeScanButton from '../wechat/NativeScanButton.vue';
import { inMiniProgram } from '../wechat/scene';
import BottomBar from './BottomBar.vue';

const HOME_ICONS = { spaces: 'shop', books: 'book', goods: 'shop', pickups: 'pickup', both: 'shop' } as const;

/** A page with nowhere to go `back` to is one of the tabs. */
const { title, back } = defineProps<{ title?: string; back?: string }>();

const t = defineMessages(
  {
    spaces: { app: '自助预订', home: '预订' },
    books: { app: '自助借书', home: '借书' },
    goods: { app: '自助商店', home: '选购' },
    pickups: { app: '上门回收', home: '回收' },
    both: { app: '自助服务', home: '首页' },
    back: '返回',
    orders: '订单',
    account: '我的',
  },
  {
    spaces: { app: 'Self-service booking', home: 'Book' },
    books: { app: 'Self-service library', home: 'Borrow' },
    goods: { app: 'Self-service shop', home: 'Shop' },
    pickups: { app: 'Doorstep recycling', home: 'Recycle' },
    both: { app: 'Self-service', home: 'Home' },
    back: 'Back',
    orders: 'Orders',
    account: 'Account',
  },
);

const names = computed(() => t[trade.value]);
const appName = computed(() => site.value?.brand.name ?? names.value.app);
watchEffect(() => (document.title = title ?? appName.value));
</script>

<template>
  <header class="row">
    <RouterLink v-if="back" class="back" :to="back" :aria-label="t.back"><LineIcon name="back" /></RouterLink>
    <img v-else src="/assets/icon.svg" alt="" width="26" height="26" />
    <span class="title grow">{{ back ? title : appName }}</span>
    <NativeScanButton v-if="inMiniProgram && !back" />
    <button class="language" :lang="otherLanguage.lang" @click="switchLanguage">{{ otherLanguage.name }}</button>
  </header>
  <main class="stack"><LoanReminder /><TicketReminder /><slot /></main>
  <SiteFooter v-if="!back" />
  <BottomBar v-if="!back" :height="58">
    <nav>
      <RouterLink to="/"><LineIcon :name="HOME_ICONS[trade]" :size="22" />{{ names.home }}</RouterLink>
      <RouterLink to="/orders"><LineIcon name="receipt" :size="22" />{{ t.orders }}</RouterLink>
      <RouterLink to="/me"><LineIcon name="person" :size="22" />{{ t.account }}</RouterLink>
    </nav>
  </BottomBar>
</template>

<style scoped>
header {
  position: sticky;
  top: 0;
  z-index: 2;
  height: 52px;
  padding: 0 16px;
  background: var(--paper);
}

.back {
  display: grid;
  place-items: center;
  width: 44px;
  height: 44px;
  margin: 0 -12px 0 -14px;
}

.title {
  overflow: hidden;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.language {
  height: 44px;
  padding-left: 12px;
  color: var(--muted);
  font-size: 13px;
}

main {
  padding: 4px 16px 24px;
}

nav {
  display: flex;
  flex: 1;
}

nav a {
  display: grid;
  flex: 1;
  justify-items: center;
  padding: 8px 0 4px;
  color: var(--muted);
  font-size: 12px;
}

nav a[aria-current] {
  color: var(--green);
  font-weight: 600;
}
</style>
