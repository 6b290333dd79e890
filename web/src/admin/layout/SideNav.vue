<script setup lang="ts">
import { NBadge, NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { useRoute } from 'vue-router';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { staffRoleName } from '../../shared/vocabulary';
import { useMayOpen } from '../access';
import { useOpenAlerts } from '../alerts/openAlerts';
import { can, me } from '../session';
import { words } from '../words';
import BrandMark from './BrandMark.vue';
import { SECTIONS } from './sections';

const t = defineMessages({ menu: '菜单' }, { menu: 'Menu' });

/** On a small screen, the links are behind a button. */
const unfolded = ref(false);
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
  <nav :class="{ unfolded }">
    <div class="top">
      <BrandMark />
      <NBadge class="fold" :value="unfolded ? 0 : openAlerts.length" :max="99">
        <NButton :aria-expanded="unfolded" @click="unfolded = !unfolded">{{ t.menu }}</NButton>
      </NBadge>
    </div>
    <div v-for="{ heading, pages } in sections" :key="heading ?? ''" class="group" @click="unfolded = false">
      <p v-if="heading" class="heading muted">{{ words[heading] }}</p>
      <RouterLink v-for="{ name, path, icon } in pages" :key="name" :to="path" :class="{ current: isCurrent(path) }">
        <LineIcon :name="icon" :size="18" />
        <span class="label">{{ words[name] }}</span>
        <NBadge v-if="name === 'alerts'" :value="openAlerts.length" :max="99" />
      </RouterLink>
    </div>
    <div class="group" @click="unfolded = false">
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
  gap: 8px;
  height: 100vh;
  padding: 22px 12px 0;
  scroll-padding-bottom: 90px;
  overflow-y: auto;
}

.top {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding-left: 8px;
}

.top .fold {
  display: none;
}

/* It stays in sight when the links above it are more than the screen holds. */
.group:last-child {
  position: sticky;
  bottom: 0;
  margin-top: auto;
  padding: 8px 0 10px;
  border-top: 1px solid var(--line);
  background: var(--card);
  box-shadow: 0 -8px 8px -6px var(--line);
}

.heading {
  padding: 0 12px 2px;
  font-size: 12px;
}

a {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 3px 12px;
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
    height: auto;
    padding: 12px 16px 12px 8px;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }

  .top .fold {
    display: inline-flex;
  }

  .group {
    display: none;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
  }

  .group:last-child {
    position: static;
  }

  .unfolded .group {
    display: grid;
  }

  .heading {
    grid-column: 1 / -1;
  }

  a {
    padding: 9px 12px;
  }
}
</style>
