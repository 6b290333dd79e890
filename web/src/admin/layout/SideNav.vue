<script setup lang="ts">
import { NBadge } from 'naive-ui';
import { useRoute } from 'vue-router';
import LineIcon from '../../shared/LineIcon.vue';
import { useOpenAlerts } from '../alerts/openAlerts';
import { words } from '../words';
import BrandMark from './BrandMark.vue';

const GROUPS = [
  [
    { name: 'timeline', path: '/', icon: 'clock' },
    { name: 'orders', path: '/orders', icon: 'receipt' },
    { name: 'alerts', path: '/alerts', icon: 'alert' },
  ],
  [
    { name: 'shops', path: '/shops', icon: 'shop' },
    { name: 'plans', path: '/rate-plans', icon: 'tag' },
    { name: 'spaces', path: '/spaces', icon: 'door' },
    { name: 'devices', path: '/devices', icon: 'plug' },
    { name: 'holidays', path: '/holidays', icon: 'study' },
  ],
  [{ name: 'account', path: '/account', icon: 'person' }],
] as const;

const route = useRoute();
const openAlerts = useOpenAlerts();
const isCurrent = (path: string) => route.path === path || route.path.startsWith(`${path}/`);
</script>

<template>
  <nav>
    <BrandMark class="brand" />
    <div v-for="(group, index) in GROUPS" :key="index" class="group">
      <RouterLink v-for="{ name, path, icon } in group" :key="name" :to="path" :class="{ current: isCurrent(path) }">
        <LineIcon :name="icon" />
        <span class="label">{{ words[name] }}</span>
        <NBadge v-if="name === 'alerts'" :value="openAlerts.length" :max="99" />
      </RouterLink>
    </div>
  </nav>
</template>

<style scoped>
nav {
  position: sticky;
  top: 0;
  display: flex;
  flex-direction: column;
  gap: 20px;
  height: 100vh;
  padding: 22px 12px 16px;
  overflow-y: auto;
}

.brand {
  padding-left: 8px;
}

.group:last-child {
  margin-top: auto;
}

a {
  display: flex;
  align-items: center;
  gap: 10px;
  margin-bottom: 2px;
  padding: 9px 12px;
  border-radius: 8px;
  color: var(--ink);
}

a:hover {
  background: var(--paper);
  text-decoration: none;
}

a.current {
  background: var(--green-soft);
  color: var(--green);
  font-weight: 600;
}

.label {
  flex: 1;
  white-space: nowrap;
}

@media (max-width: 900px) {
  nav {
    position: static;
    flex-flow: row wrap;
    gap: 8px 0;
    height: auto;
    padding: 12px 16px 8px;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }

  .brand {
    width: 100%;
  }

  .group {
    display: contents;
  }

  svg {
    display: none;
  }
}
</style>
