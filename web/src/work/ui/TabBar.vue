<script setup lang="ts">
import { computed } from 'vue';
import { useOpenAlerts } from '../../admin/alerts/openAlerts';
import { lends, onlyLends, sells } from '../../admin/lines';
import { can } from '../../admin/session';
import { words } from '../../admin/words';
import BottomBar from '../../guest/ui/BottomBar.vue';
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import { present } from '../../staff/action';
import { t as cleaning } from '../../staff/cleaning/cleaningWording';

const alerts = useOpenAlerts();

const tabs = computed(() =>
  present<{ to: string; icon: IconName; label: string; count?: number }>([
    can('view') && !onlyLends() && { to: '/', icon: 'door', label: words.spaces },
    lends() && { to: onlyLends() ? '/' : '/cabinets', icon: 'cabinet', label: words.cabinets },
    sells() && { to: '/fulfilment', icon: 'scan', label: words.handover },
    can('view') && { to: '/orders', icon: 'receipt', label: words.orders },
    can('view') && { to: '/alerts', icon: 'alert', label: words.alerts, count: alerts.value.length },
    can('clean') && !onlyLends() && { to: '/cleaning', icon: 'broom', label: words.cleaning },
    !can('view') && { to: '/pay', icon: 'wallet', label: cleaning.pay },
    { to: '/account', icon: 'person', label: words.account },
  ]),
);
</script>

<template>
  <BottomBar :height="58">
    <nav>
      <RouterLink v-for="{ to, icon, label, count } in tabs" :key="to" :to="to">
        <LineIcon :name="icon" :size="22" />{{ label }}
        <span v-if="count" class="count">{{ count }}</span>
      </RouterLink>
    </nav>
  </BottomBar>
</template>

<style scoped>
nav {
  display: grid;
  flex: 1;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  /* With every line of business there are seven tabs, which need the whole width. */
  margin: 0 -12px;
  color: var(--muted);
  font-size: min(12px, 3.3vw);
  white-space: nowrap;
}

a {
  position: relative;
  display: grid;
  justify-items: center;
  padding: 8px 2px 4px;
}

a[aria-current] {
  color: var(--green);
  font-weight: 600;
}

.count {
  position: absolute;
  top: 3px;
  left: calc(50% + 5px);
  min-width: 18px;
  padding: 0 5px;
  border-radius: 9px;
  background: var(--red);
  color: var(--card);
  text-align: center;
}
</style>
