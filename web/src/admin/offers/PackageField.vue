<!-- One of the packages in the rate plans. Plans that were copied from each other can share one. -->
<script setup lang="ts">
import { computed } from 'vue';
import { formatPrice } from '../../shared/money';
import { joinNames } from '../../shared/vocabulary';
import { dotted } from '../../staff/action';
import { catalog } from '../catalog';
import SelectField from '../form/SelectField.vue';
import { inService } from '../lists';
import { t } from './offerWording';
import { packageName } from './packages';

const code = defineModel<string>({ required: true });

const options = computed(() => {
  const offered = inService(catalog.plans).flatMap((plan) => (plan.packages ?? []).map((offer) => ({ plan, offer })));
  const codes = new Set([...offered.map(({ offer }) => offer.code), ...(code.value ? [code.value] : [])]);
  return [...codes].map((value) => {
    const plans = offered.filter(({ offer }) => offer.code === value);
    const where = joinNames(plans.map(({ plan, offer }) => `${plan.name} ${formatPrice(offer.price)}`));
    return { value, label: dotted(packageName(value), where) };
  });
});
</script>

<template>
  <SelectField
    :model-value="code || null"
    :label="t.package"
    :options="options"
    :hint="options.length > 0 ? undefined : t.noPackages"
    required
    @update:model-value="code = $event ?? ''"
  />
</template>
