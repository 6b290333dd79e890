<script setup lang="ts">
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { catalog } from '../catalog';
import { inService, nameOf } from '../lists';
import LinkButton from '../ui/LinkButton.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';
import { PURPOSE_ICONS, SERVICES, type Service } from './services';
import { serviceName, t } from './serviceWording';

const { service } = defineProps<{ service: Service }>();

const accounts = computed(() => catalog.serviceAccounts.filter(({ setup }) => setup.service === service));
const isSetUp = computed(() => inService(accounts.value).length > 0);
const byShop = computed(() => SERVICES[service].shop !== 'never');
</script>

<template>
  <article :aria-label="serviceName(service)">
    <span class="mark" :class="isSetUp ? 'tone-good' : 'tone-quiet'">
      <LineIcon :name="isSetUp ? 'check' : PURPOSE_ICONS[SERVICES[service].purpose]" :size="18" />
    </span>
    <div>
      <p class="strong">{{ serviceName(service) }}</p>
      <p class="muted small">{{ t.services[service].about }}</p>
    </div>
    <div>
      <p v-for="account in accounts" :key="account.id" class="row">
        <RouterLink :to="`/services/${account.id}`" :class="{ muted: account.retired }">{{ account.name }}</RouterLink>
        <span v-if="byShop" class="muted small">{{ nameOf(catalog.shops, account.shop_id) || words.allShops }}</span>
        <StatusTag v-if="account.retired" :label="words.retired" tone="quiet" />
      </p>
    </div>
    <div class="add">
      <LinkButton v-if="byShop || !isSetUp" type="default" :to="`/services/new/${service}`">
        {{ isSetUp ? t.addAnother : t.setUp }}
      </LinkButton>
    </div>
  </article>
</template>

<style scoped>
article {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) minmax(0, 1fr) 120px;
  align-items: center;
  gap: 16px;
  padding: 12px 22px;
  border-top: 1px solid var(--line);
}

.mark {
  display: flex;
  padding: 8px;
  border-radius: 50%;
  background: var(--tone-soft);
  color: var(--tone);
}

.add {
  text-align: right;
}

@media (max-width: 640px) {
  article {
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px 12px;
  }

  article > div {
    grid-column: 2;
  }

  .add {
    text-align: left;
  }
}
</style>
