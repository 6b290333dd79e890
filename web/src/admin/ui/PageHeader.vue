<script setup lang="ts">
import { watchEffect } from 'vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { words } from '../words';
import LinkButton from './LinkButton.vue';

const props = defineProps<{ title: string; intro?: string; parent?: { to: string; label: string } }>();

const t = defineMessages({ toChecklist: '返回开店步骤' }, { toChecklist: 'Back to the steps' });

watchEffect(() => (document.title = `${props.title} · ${words.product}`));
</script>

<template>
  <header>
    <div>
      <RouterLink v-if="parent" :to="parent.to" class="parent small">
        <LineIcon name="back" :size="14" />{{ parent.label }}
      </RouterLink>
      <div class="row">
        <h1>{{ title }}</h1>
        <slot name="status" />
      </div>
      <p v-if="intro" class="muted">{{ intro }}</p>
    </div>
    <div class="row">
      <slot />
      <LinkButton v-if="$route.query.guided" type="default" to="/">{{ t.toChecklist }}</LinkButton>
    </div>
  </header>
</template>

<style scoped>
header {
  display: flex;
  flex-wrap: wrap;
  align-items: flex-end;
  justify-content: space-between;
  gap: 12px 24px;
  margin-bottom: 4px;
}

h1 {
  font-size: 24px;
  font-weight: 650;
  overflow-wrap: anywhere;
}

.parent {
  display: inline-flex;
  align-items: center;
  gap: 2px;
}
</style>
