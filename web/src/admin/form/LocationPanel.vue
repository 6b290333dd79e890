<script setup lang="ts">
import { t } from '../shops/shopWording';
import PanelCard from '../ui/PanelCard.vue';
import { optionsOf } from '../words';
import type { LocationDraft } from './location';
import NumberField from './NumberField.vue';
import SelectField from './SelectField.vue';

const draft = defineModel<LocationDraft>({ required: true });
/** What to say ahead of the usual hint. */
const { lead = '' } = defineProps<{ lead?: string }>();
</script>

<template>
  <PanelCard :title="t.location" :hint="lead + t.locationHint">
    <div class="fields">
      <NumberField
        v-model="draft.lng"
        :label="t.lng"
        field="location.lng"
        :min="-180"
        :max="180"
        :decimals="7"
        :required="draft.lat !== undefined"
      />
      <NumberField
        v-model="draft.lat"
        :label="t.lat"
        field="location.lat"
        :min="-90"
        :max="90"
        :decimals="7"
        :required="draft.lng !== undefined"
      />
      <SelectField v-model="draft.datum" :label="t.datum" field="location.datum" :options="optionsOf(t.datums)" />
    </div>
  </PanelCard>
</template>
