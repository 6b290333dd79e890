<!-- A cabinet's device, and the link for its keypad tablet. -->
<script setup lang="ts">
import { NModal } from 'naive-ui';
import { ref } from 'vue';
import { api, at, unwrap } from '../../shared/api';
import { publicLink } from '../../shared/site';
import { take } from '../../staff/action';
import type { Cabinet } from '../../staff/records';
import { catalog } from '../catalog';
import { nameOf } from '../lists';
import LocalAddressWarning from '../qr/LocalAddressWarning.vue';
import ActionButton from '../ui/ActionButton.vue';
import CopyButton from '../ui/CopyButton.vue';
import PanelCard from '../ui/PanelCard.vue';
import QrCode from '../ui/QrCode.vue';
import { t } from './setUpWording';

const props = defineProps<{ cabinet: Cabinet }>();
const link = ref<string>();

async function makeLink(): Promise<void> {
  const { key } = await take(() => unwrap(api.POST('/admin/cabinets/{id}/keypad-key', at(props.cabinet.id))));
  link.value = publicLink(`/keypad#${key}`);
}
</script>

<template>
  <PanelCard :title="t.equipment">
    <dl class="facts">
      <dt>{{ t.device }}</dt>
      <dd>
        <RouterLink :to="`/devices/${cabinet.device_id}`">{{ nameOf(catalog.devices, cabinet.device_id) }}</RouterLink>
      </dd>
      <dt>{{ t.senses }}</dt>
      <dd>{{ t.sensings[cabinet.sensing].label }}</dd>
      <dt>{{ t.keypad }}</dt>
      <dd class="row">
        {{ t.keypadHint }}
        <ActionButton
          :label="cabinet.has_keypad ? t.renewKeypad : t.makeKeypad"
          :question="cabinet.has_keypad ? t.renewQuestion : undefined"
          :action="makeLink"
        />
      </dd>
    </dl>
    <NModal
      v-if="link"
      show
      preset="dialog"
      :show-icon="false"
      :mask-closable="false"
      :title="`${t.keypad} · ${cabinet.name}`"
      @update:show="link = undefined"
    >
      <div class="stack">
        <p class="muted">{{ t.keypadOnce }}</p>
        <div class="centre">
          <QrCode :value="link" :size="220" />
          <a :href="link" target="_blank" rel="noopener" class="small">{{ link }}</a>
          <CopyButton :text="link" :label="t.copyLink" />
        </div>
        <LocalAddressWarning />
      </div>
    </NModal>
  </PanelCard>
</template>

<style scoped>
.centre {
  display: grid;
  justify-items: center;
  gap: 12px;
  overflow-wrap: anywhere;
}
</style>
