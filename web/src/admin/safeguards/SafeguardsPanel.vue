<script setup lang="ts">
import { NCheckbox } from 'naive-ui';
import { computed } from 'vue';
import { kindName } from '../../shared/vocabulary';
import SwitchField from '../form/SwitchField.vue';
import PanelCard from '../ui/PanelCard.vue';
import { choose, isRecommended, SAFEGUARDS, type SafeguardsDraft } from './safeguardsDraft';
import { t } from './safeguardsWording';

const draft = defineModel<SafeguardsDraft>({ required: true });

const rows = computed(() => [
  ...Object.entries(draft.value.kinds).map(([kind, row]) => ({ kind, name: kindName(kind), row })),
  { kind: undefined, name: t.otherKinds, row: draft.value.usual },
]);
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <table>
      <thead>
        <tr>
          <th scope="col">{{ t.kind }}</th>
          <th v-for="safeguard in SAFEGUARDS" :key="safeguard" scope="col">{{ t.safeguards[safeguard].label }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ kind, name, row } in rows" :key="name">
          <th scope="row">{{ name }}</th>
          <td v-for="safeguard in SAFEGUARDS" :key="safeguard">
            <NCheckbox
              :checked="row[safeguard]"
              :aria-label="`${name}: ${t.safeguards[safeguard].label}`"
              :aria-labelledby="undefined"
              @update:checked="choose(row, safeguard, $event)"
            />
            <span v-if="isRecommended(kind, safeguard)" class="advice small">{{ t.recommended }}</span>
          </td>
        </tr>
      </tbody>
    </table>
    <dl class="facts small">
      <template v-for="{ label, about } in t.safeguards" :key="label">
        <dt>{{ label }}</dt>
        <dd>{{ about }}</dd>
      </template>
    </dl>
    <SwitchField
      v-if="rows.some(({ row }) => row.night_review)"
      v-model="draft.exempt_trusted"
      :label="t.exempt"
      field="exempt_trusted"
      :hint="t.exemptHint"
    />
    <slot />
  </PanelCard>
</template>

<style scoped>
table {
  width: 100%;
  border-collapse: collapse;
  table-layout: fixed;
}

th,
td {
  padding: 9px 0;
  border-bottom: 1px solid var(--line);
  font-weight: 500;
  text-align: left;
}

thead th {
  color: var(--muted);
  font-size: 13px;
}

.advice {
  margin-left: 8px;
  color: var(--green);
}
</style>
