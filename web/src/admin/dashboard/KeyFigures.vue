<script setup lang="ts">
import type { Schemas } from '../../shared/api';
import { locale } from '../../shared/i18n';
import { formatMoney, formatPrice } from '../../shared/money';
import { mayHaveSpaces } from '../lines';
import FigureTile from '../ui/FigureTile.vue';
import PanelCard from '../ui/PanelCard.vue';
import { t } from './dashboardWording';
import { percentUsed } from './occupancy';

defineProps<{ figures: Schemas['Dashboard'] }>();

const hours = (minutes: number) => Math.round(minutes / 60).toLocaleString(locale.value);
</script>

<template>
  <PanelCard>
    <div class="fields">
      <FigureTile :label="t.revenue" :value="formatMoney(figures.revenue)" :note="t.revenueNote" />
      <template v-if="mayHaveSpaces()"
        ><FigureTile
          :label="t.perHour"
          :value="formatMoney(figures.revenue_per_available_hour)"
          :note="t.perHourNote" />
        <FigureTile
          :label="t.occupancy"
          :value="`${percentUsed(figures)}%`"
          :note="t.occupancyNote(hours(figures.used_minutes), hours(figures.available_minutes))" />
        <FigureTile
          :label="t.guests"
          :value="(figures.guests.new + figures.guests.returning).toLocaleString(locale)"
          :note="t.guestsNote(figures.guests.new, figures.guests.returning)"
      /></template>
      <FigureTile
        v-if="figures.wallets"
        :label="t.wallets"
        :value="formatMoney(figures.wallets.cash + figures.wallets.bonus)"
        :note="t.walletsNote(formatPrice(figures.wallets.cash), formatPrice(figures.wallets.bonus))"
      />
    </div>
  </PanelCard>
</template>

<style scoped>
.fields {
  grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
}
</style>
