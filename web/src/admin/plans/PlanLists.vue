<script setup lang="ts">
import { NCheckbox } from 'naive-ui';
import { formatDuration } from '../../shared/time';
import ListPanel from '../form/ListPanel.vue';
import MoneyField from '../form/MoneyField.vue';
import NumberField from '../form/NumberField.vue';
import TextField from '../form/TextField.vue';
import WindowFields from '../form/WindowFields.vue';
import { words } from '../words';
import { newBand, newExtra, newPackage, newTier, type PlanDraft } from './planDraft';
import { t } from './planWording';

const plan = defineModel<PlanDraft>({ required: true });
</script>

<template>
  <ListPanel
    v-slot="{ item: band, path }"
    v-model="plan.bands"
    field="bands"
    :title="t.bands"
    :hint="t.bandsHint"
    :add-label="t.addBand"
    :create="newBand"
  >
    <WindowFields :model-value="band" :path="path" />
    <div class="fields">
      <MoneyField v-model="band.hourly" :label="t.bandHourly" :field="`${path}.hourly`" required />
      <span />
    </div>
  </ListPanel>

  <ListPanel
    v-slot="{ item: tier, path }"
    v-model="plan.tiers"
    field="tiers"
    :title="t.tiers"
    :hint="t.tiersHint"
    :add-label="t.addTier"
    :create="newTier"
  >
    <div class="fields">
      <NumberField
        v-model="tier.after_minutes"
        :label="t.tierAfter"
        :field="`${path}.after_minutes`"
        :unit="words.minutes"
        :hint="formatDuration(tier.after_minutes ?? 0)"
        required
      />
      <NumberField
        v-model="tier.percent"
        :label="t.tierPercent"
        :field="`${path}.percent`"
        unit="%"
        :hint="t.tierHint"
        required
      />
    </div>
  </ListPanel>

  <ListPanel
    v-slot="{ item: offer, path }"
    v-model="plan.packages"
    field="packages"
    :title="t.packages"
    :hint="t.packagesHint"
    :add-label="t.addPackage"
    :create="newPackage"
  >
    <div class="fields">
      <TextField v-model="offer.name" :label="t.packageName" :field="`${path}.name`" required />
      <MoneyField v-model="offer.price" :label="t.packagePrice" :field="`${path}.price`" required />
      <NumberField
        v-model="offer.minutes"
        :label="t.packageMinutes"
        :field="`${path}.minutes`"
        :unit="words.minutes"
        :min="1"
        :hint="t.untilWindowEnds"
      />
    </div>
    <WindowFields :model-value="offer" :path="path" />
  </ListPanel>

  <ListPanel
    v-slot="{ item: extra, path }"
    v-model="plan.extras"
    field="extras"
    :title="t.extras"
    :hint="t.extrasHint"
    :add-label="t.addExtra"
    :create="newExtra"
  >
    <div class="fields">
      <TextField v-model="extra.name" :label="t.extraName" :field="`${path}.name`" required />
      <MoneyField
        v-model="extra.hourly"
        :label="t.extraHourly"
        :field="`${path}.hourly`"
        :complaint="(extra.hourly ?? extra.per_person) === undefined ? t.extraUnpriced : undefined"
      />
      <MoneyField v-model="extra.per_person" :label="t.extraPerPerson" :field="`${path}.per_person`" />
    </div>
    <NCheckbox v-model:checked="extra.optional">{{ t.extraOptional }}</NCheckbox>
  </ListPanel>
</template>
