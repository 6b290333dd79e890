<script setup lang="ts">
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import PanelCard from '../ui/PanelCard.vue';
import { optionsOf, words } from '../words';
import type { PlanDraft } from './planDraft';
import { t } from './planWording';

const plan = defineModel<PlanDraft>({ required: true });
</script>

<template>
  <PanelCard :title="t.basics" :hint="t.basicsHint">
    <div class="fields">
      <TextField v-model="plan.name" :label="words.name" field="name" :placeholder="t.nameExample" required />
      <MoneyField v-model="plan.hourly" :label="t.hourly" field="hourly" required />
      <SelectField v-model="plan.per" :label="t.per" field="per" :options="optionsOf(t.pers)" />
    </div>
    <div class="fields">
      <NumberField
        v-model="plan.unit_minutes"
        :label="t.unit"
        field="unit_minutes"
        :unit="words.minutes"
        :min="1"
        placeholder="1"
        :hint="t.unitHint"
      />
      <NumberField
        v-model="plan.minimum_minutes"
        :label="t.minimum"
        field="minimum_minutes"
        :unit="words.minutes"
        :placeholder="words.none"
        :hint="t.minimumHint"
      />
      <NumberField
        v-model="plan.holiday_percent"
        :label="t.holiday"
        field="holiday_percent"
        unit="%"
        placeholder="100"
        :hint="t.holidayHint"
      />
    </div>
  </PanelCard>

  <PanelCard :title="t.first" :hint="t.firstHint">
    <div class="fields">
      <NumberField
        v-model="plan.first_minutes"
        :label="t.firstMinutes"
        field="first.minutes"
        :unit="words.minutes"
        :min="1"
        :required="plan.first_price !== undefined"
      />
      <MoneyField
        v-model="plan.first_price"
        :label="t.firstPrice"
        field="first.price"
        :required="plan.first_minutes !== undefined"
      />
    </div>
  </PanelCard>
</template>
