<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import LineIcon from '../../shared/LineIcon.vue';
import { formatDateTime, formatMoment } from '../../shared/time';
import { zoneOf } from '../catalog';
import ActionButton from '../ui/ActionButton.vue';
import { explainAlert, t } from './alertWording';

const props = defineProps<{ alert: Schemas['Alert'] }>();
const emit = defineEmits<{ changed: [] }>();

const history = computed(() => {
  const { shop_id, raised_at, count, last_raised_at, last_heartbeat_at, resolved_at } = props.alert;
  const when = (instant: string) => formatMoment(instant, zoneOf(shop_id));
  return [
    formatDateTime(raised_at, zoneOf(shop_id)),
    count > 1 && t.repeats(count, when(last_raised_at)),
    last_heartbeat_at && t.heartbeat(when(last_heartbeat_at)),
    resolved_at && t.resolvedAt(when(resolved_at)),
  ];
});

const joined = (parts: unknown[]) => parts.filter(Boolean).join(' · ');

async function resolve(): Promise<void> {
  await unwrap(api.POST('/admin/alerts/{id}/resolve', { params: { path: { id: props.alert.id } } }));
  emit('changed');
}

async function retryJob(id: string): Promise<void> {
  await unwrap(api.POST('/admin/jobs/{id}/retry', { params: { path: { id } } }));
  emit('changed');
}
</script>

<template>
  <article :class="alert.resolved ? 'tone-quiet' : 'tone-bad'">
    <span class="mark"><LineIcon :name="alert.resolved ? 'check' : 'alert'" /></span>
    <div class="text">
      <h2>{{ explainAlert(alert).title }}</h2>
      <p class="row">
        <span v-if="alert.shop_name || alert.place">{{ joined([alert.shop_name, alert.place]) }}</span>
        <RouterLink v-if="alert.order_id" :to="`/orders/${alert.order_id}`">
          {{ t.order(alert.order_number ?? '') }}
        </RouterLink>
        <RouterLink v-if="alert.device_id" :to="`/devices/${alert.device_id}`">{{ alert.device_name }}</RouterLink>
      </p>
      <p v-if="!alert.resolved">{{ explainAlert(alert).advice }}</p>
      <p class="muted small">{{ joined(history) }}</p>
      <details v-if="alert.note" class="muted small">
        <summary>{{ t.details }}</summary>
        {{ alert.note }}
      </details>
    </div>
    <div v-if="!alert.resolved" class="row">
      <ActionButton
        v-if="alert.job_id"
        type="primary"
        :label="t.retryJob"
        :done="t.jobRetried"
        :action="() => retryJob(alert.job_id ?? '')"
      />
      <ActionButton :label="t.resolve" :action="resolve" />
    </div>
  </article>
</template>

<style scoped>
article {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: start;
  gap: 16px;
  padding: 18px 22px;
}

article + article {
  border-top: 1px solid var(--line);
}

.mark {
  display: flex;
  padding: 9px;
  border-radius: 50%;
  background: var(--tone-soft);
  color: var(--tone);
}

.text {
  display: grid;
  gap: 4px;
  max-width: 760px;
}

h2 {
  font-size: 15px;
  font-weight: 600;
}

summary {
  cursor: pointer;
}
</style>
