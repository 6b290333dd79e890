<script setup lang="ts">
import { NBadge } from 'naive-ui';
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import LineIcon from '../../shared/LineIcon.vue';
import { staffRoleName } from '../../shared/vocabulary';
import { useMayOpen } from '../access';
import { useOpenAlerts } from '../alerts/openAlerts';
import { can, me } from '../session';
import { words } from '../words';
import BrandMark from './BrandMark.vue';
import { SECTIONS } from './sections';

const route = useRoute();
const mayOpen = useMayOpen();
const openAlerts = useOpenAlerts();
const isCurrent = (path: string) => route.path === path || route.path.startsWith(`${path}/`);

const sections = computed(() =>
  SECTIONS.map(({ heading, pages }) => ({
    heading,
    pages: pages.filter(({ path, when }) => mayOpen(path) && (when?.() ?? true)),
  })).filter(({ pages }) => pages.length > 0),
);
</script>

<template>
  <nav>
    <BrandMark class="brand" />
    <div v-for="{ heading, pages } in sections" :key="heading ?? ''" class="group">
      <p v-if="heading" class="heading muted">{{ words[heading] }}</p>
      <RouterLink v-for="{ name, path, icon } in pages" :key="name" :to="path" :class="{ current: isCurrent(path) }">
        <LineIcon :name="icon" :size="18" />
        <span class="label">{{ words[name] }}</span>
        <NBadge v-if="name === 'alerts'" :value="openAlerts.length" :max="99" />
      </RouterLink>
    </div>
    <div class="group">
      <a v-if="can('operate')" href="/work">
        <LineIcon name="mobile" :size="18" />
        <span class="label">{{ words.phoneApp }}</span>
      </a>
      <RouterLink to="/account" :class="{ current: isCurrent('/account') }">
        <LineIcon name="locked" :size="18" />
        <span class="label">{{ words.account }}</span>
        <span v-if="me" class="muted small">{{ staffRoleName(me.role) }}</span>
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
  gap: 12px;
  height: 100vh;
  padding: 22px 12px 12px;
  overflow-y: auto;
}

.brand {
  padding-left: 8px;
}

.group:last-child {
  margin-top: auto;
}

.heading {
  padding: 0 12px 2px;
  font-size: 12px;
}

a {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 4px 12px;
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

  .heading,
  svg {
    display: none;
  }
}
</style>
