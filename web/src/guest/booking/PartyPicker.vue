<!-- How many are coming, and which optional extras they want. -->
<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { defineMessages, plural } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatHourly } from '../../shared/quoteWording';
import StepControl from '../ui/StepControl.vue';
import { VanSwitch } from '../ui/vant';

type Extra = NonNullable<Schemas['PlanTerms']['extras']>[number];

const { space } = defineProps<{ space: Schemas['Space'] }>();
const persons = defineModel<number>('persons', { required: true });
const extras = defineModel<string[]>('extras', { required: true });

const t = defineMessages(
  {
    title: '人数',
    persons: (count: number) => `${count} 人`,
    unnamed: '附加服务',
    each: (price: string) => `${price}/人`,
    free: '免费',
  },
  {
    title: 'People',
    persons: (count) => plural(count, 'person', 'people'),
    unnamed: 'Extra',
    each: (price) => `${price} a person`,
    free: 'Free',
  },
);

const optionalExtras = space.plan.extras?.filter((extra) => extra.optional) ?? [];

function setExtra(code: string, wanted: boolean): void {
  extras.value = extras.value.filter((other) => other !== code).concat(wanted ? [code] : []);
}

function describePrice({ hourly, per_person }: Extra): string {
  const prices = [hourly && formatHourly(hourly), per_person && t.each(formatPrice(per_person))];
  return prices.filter(Boolean).join(' + ') || t.free;
}
</script>

<template>
  <section v-if="space.capacity > 1 || optionalExtras.length > 0" class="card stack">
    <StepControl v-model="persons" :label="t.title" :text="t.persons(persons)" :min="1" :max="space.capacity" />
    <div v-for="extra in optionalExtras" :key="extra.code" class="row">
      <div class="grow">
        <p>{{ extra.name || t.unnamed }}</p>
        <p class="muted">{{ describePrice(extra) }}</p>
      </div>
      <VanSwitch
        :model-value="extras.includes(extra.code)"
        :aria-label="extra.name || t.unnamed"
        size="24px"
        @update:model-value="setExtra(extra.code, $event)"
      />
    </div>
  </section>
</template>
