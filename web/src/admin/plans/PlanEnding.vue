<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { formatPrice } from '../../shared/money';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import SelectField from '../form/SelectField.vue';
import PanelCard from '../ui/PanelCard.vue';
import { optionsOf, words } from '../words';
import type { PlanDraft } from './planDraft';
import { t } from './planWording';

const plan = defineModel<PlanDraft>({ required: true });
</script>

<template>
  <PanelCard :title="t.ending">
    <div class="fields">
      <MoneyField
        v-model="plan.overtime_per_minute"
        :label="t.overtime"
        field="overtime_per_minute"
        :placeholder="t.noOvertime"
        :hint="t.noOvertimeHint"
      />
      <NumberField
        v-if="plan.overtime_per_minute"
        v-model="plan.grace_minutes"
        :label="t.grace"
        field="grace_minutes"
        :unit="words.minutes"
        :placeholder="words.none"
        :hint="t.graceHint"
      />
      <span v-else />
    </div>
    <NAlert v-if="plan.overtime_per_minute" type="warning" :title="t.overtimeTitle">
      {{ t.overtimeWarning(formatPrice(plan.overtime_per_minute * 60)) }}
    </NAlert>
    <div class="fields">
      <MoneyField
        v-model="plan.deposit"
        :label="t.deposit"
        field="deposit"
        :placeholder="words.none"
        :hint="t.depositHint"
      />
      <SelectField
        v-model="plan.early_finish"
        :label="t.earlyFinish"
        field="early_finish"
        :options="optionsOf(t.earlyFinishes)"
      />
    </div>
  </PanelCard>
</template>
