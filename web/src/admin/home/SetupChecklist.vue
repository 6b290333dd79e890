<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import LineIcon from '../../shared/LineIcon.vue';
import { catalog } from '../catalog';
import { idInService, inService } from '../lists';
import { t as pickups } from '../pickups/pickupsPageWording';
import { servicesFor, type Service } from '../services/services';
import { serviceName, t as services } from '../services/serviceWording';
import GuestLinkButton from '../spaces/GuestLinkButton.vue';
import LinkButton from '../ui/LinkButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { optionsOf, words } from '../words';
import { t } from './checklistWording';
import { useChecklist } from './useChecklist';

const { line, canChoose, steps, done, needed, skipped, linkSeen, cardSeen } = useChecklist();
const current = computed(() => steps.value.find((step) => !done.value[step]));
const shop = computed(() => inService(catalog.shops)[0]);
const setUp = (service: Service) => ({
  path: `/services/new/${service}`,
  label: services.newTitle(serviceName(service)),
});
const editors = computed(() => ({
  shop: { path: '/shops/new', label: words.addShop },
  plan: { path: '/rate-plans/new', label: words.addPlan },
  space: { path: '/spaces/new', label: words.addSpace },
  device: { path: '/devices/new', label: words.addDevice },
  cabinet: { path: '/cabinets/new', label: words.addCabinet },
  material: { path: '/pickups/materials/new', label: pickups.addMaterial },
  address: { path: '/settings/brand', label: services.toAddress },
  codes: setUp('aliyun_sms'),
  wechat: setUp('wechat_official'),
  books: { path: `/cabinets/${idInService(catalog.cabinets)}`, label: t.toCabinet },
}));
</script>

<template>
  <PanelCard v-if="needed" :title="t.titles[line](t.numerals[steps.length])" :hint="t.hints[line]" flush>
    <template v-if="canChoose" #action><SegmentedChoice v-model="line" :options="optionsOf(t.lines)" /></template>
    <ol>
      <li v-for="(step, index) in steps" :key="step" :class="{ done: done[step], current: step === current }">
        <span class="number">
          <LineIcon v-if="done[step]" name="check" :size="16" />
          <template v-else>{{ index + 1 }}</template>
        </span>
        <div class="text">
          <p class="strong">{{ t.steps[step][0] }}</p>
          <p v-if="!done[step]" class="muted small">{{ t.steps[step][1] }}</p>
        </div>
        <div v-if="step === current" class="row">
          <NButton v-if="step === 'device' || step === 'wechat'" quaternary @click="skipped[step].value = true">{{
            t.skip[step]
          }}</NButton>
          <LinkButton
            v-if="step === 'card'"
            :to="`/shops/qr-cards?shop=${inService(catalog.cabinets)[0]?.shop_id}`"
            @click.capture="cardSeen = true"
            >{{ words.qrCards }}</LinkButton
          >
          <LinkButton v-else-if="step === 'collector'" to="/pickups/collectors?enrol=1">{{
            pickups.addCollector
          }}</LinkButton>
          <template v-else-if="step === 'money'">
            <LinkButton
              v-for="service in servicesFor('money')"
              :key="service"
              :to="`/services/new/${service}?guided=1`"
            >
              {{ serviceName(service) }}
            </LinkButton>
          </template>
          <LinkButton v-else-if="step !== 'link'" :to="`${editors[step].path}?guided=1`">
            {{ editors[step].label }}
          </LinkButton>
          <GuestLinkButton
            v-else-if="shop"
            primary
            :name="shop.name"
            :path="`/shops/${shop.id}`"
            @seen="linkSeen = true"
          />
        </div>
      </li>
    </ol>
  </PanelCard>
</template>

<style scoped>
ol {
  margin: 0;
  padding: 0;
}

li {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 14px;
  padding: 12px 22px;
  border-top: 1px solid var(--line);
}

.text {
  flex: 1 1 200px;
}

.number {
  display: grid;
  place-items: center;
  width: 28px;
  height: 28px;
  border-radius: 50%;
  background: var(--grey-soft);
  color: var(--muted);
  font-weight: 600;
}

.done {
  color: var(--muted);
}

.done .number {
  background: var(--green-soft);
  color: var(--green);
}

.current .number {
  background: var(--green);
  color: var(--card);
}
</style>
