<script setup lang="ts">
import DateField from '../form/DateField.vue';
import DaysField from '../form/DaysField.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import ShopsField from '../form/ShopsField.vue';
import { kindOptions } from '../spaces/kinds';
import PanelCard from '../ui/PanelCard.vue';
import { words } from '../words';
import type { LimitsDraft } from './limitsDraft';
import { t } from './offerWording';

const limits = defineModel<LimitsDraft>({ required: true });
/** `neverHeld` is for what is used as it is received, and so has no time to stay valid for. */
defineProps<{ neverHeld?: boolean }>();
</script>

<template>
  <PanelCard :title="t.limits" :hint="t.limitsHint">
    <div class="fields">
      <ShopsField v-model="limits.shop_ids" :label="words.shops" field="limits.shop_ids" />
      <SelectField
        v-model="limits.space_kinds"
        :label="t.kinds"
        field="limits.space_kinds"
        :options="kindOptions()"
        :placeholder="t.allKinds"
      />
      <DaysField v-model="limits.days" field="limits.days" />
    </div>
    <div class="fields">
      <DateField v-model="limits.from" :label="t.from" field="limits.from" :placeholder="words.noLimit" />
      <DateField v-model="limits.until" :label="t.until" field="limits.until" :placeholder="words.noLimit" />
      <NumberField
        v-if="!neverHeld"
        v-model="limits.valid_days"
        :label="t.validDays"
        field="valid_days"
        :unit="words.days"
        :min="1"
        :placeholder="words.noLimit"
      />
    </div>
  </PanelCard>
</template>
