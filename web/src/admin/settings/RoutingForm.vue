<script setup lang="ts">
import { NAlert, useMessage } from 'naive-ui';
import { reactive } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useForm } from '../form/form';
import FormError from '../form/FormError.vue';
import SaveBar from '../form/SaveBar.vue';
import TextField from '../form/TextField.vue';
import { useUnsavedWarning } from '../form/useUnsavedWarning';
import ChoiceCards from '../ui/ChoiceCards.vue';
import PanelCard from '../ui/PanelCard.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import { cardsOf, words } from '../words';

const { routing } = defineProps<{ routing: Schemas['Routing'] }>();
const emit = defineEmits<{ saved: [] }>();

const t = defineMessages(
  {
    title: '怎样算“最近”的回收员',
    hint: '按路程排序，隔着一条河的回收员就不会被当成最近的。回收员和顾客的位置会发给所选的服务。',
    services: {
      none: { label: '直线距离', about: '不需要任何外部服务。' },
      amap: { label: '高德地图', about: '按驾车路程，需要高德的 Web 服务 Key。' },
      osrm: { label: 'OSRM', about: '按驾车路程，需要自己部署 OSRM 服务器。' },
    },
    url: 'OSRM 服务器地址',
    key: '高德 Key',
    keyHint: '加密保存，之后不会再显示。',
    keyKept: '已经保存了一个 Key，它不会再显示。要更换时才需要填写。',
    failed: '最近一次查询路程失败了',
    failedHint: '派单没有中断，暂时按直线距离排序。请检查下面的设置，以及这项服务是否可用。',
  },
  {
    title: 'How the nearest collectors are found',
    hint: 'By road, nobody across a river counts as near. The service you choose is sent the positions of collectors and households.',
    services: {
      none: { label: 'Straight lines', about: 'Needs no outside service.' },
      amap: { label: 'Amap', about: 'By road. Needs a key for Amap’s web service.' },
      osrm: { label: 'OSRM', about: 'By road. Needs an OSRM server of your own.' },
    },
    url: 'Address of the OSRM server',
    key: 'Amap key',
    keyHint: 'It is stored encrypted, and never shown again.',
    keyKept: 'A key is saved, and is never shown again. Fill this in only to replace it.',
    failed: 'The latest request for road distances failed',
    failedHint: 'Pickups are still offered, by straight lines. Check the settings below, and that the service is up.',
  },
);

const draft = reactive<{ service: keyof typeof t.services; url: string; key: string }>({
  service: routing.service ?? 'none',
  url: routing.url ?? '',
  key: '',
});
const message = useMessage();
const { busy, submit } = useForm();
const { unsaved, markSaved } = useUnsavedWarning(() => draft);
const hasKey = () => routing.service === 'amap';

async function save(): Promise<void> {
  const { service } = draft;
  const key = draft.key.trim();
  const keepsKey = service === 'amap' && !key;
  const body = {
    service: service === 'none' ? null : service,
    url: service === 'osrm' ? draft.url.trim() : undefined,
    key: service === 'amap' ? key : undefined,
  };
  if (!keepsKey) await unwrap(api.PUT('/admin/routing', { body }));
  draft.key = '';
  markSaved();
  message.success(words.saved);
  emit('saved');
}
</script>

<template>
  <div class="stack narrow">
    <NAlert v-if="routing.failure" type="warning" :title="t.failed">
      <p>{{ t.failedHint }}</p>
      <TechnicalDetails :text="routing.failure" />
    </NAlert>
    <FormError />
    <PanelCard :title="t.title" :hint="t.hint">
      <ChoiceCards v-model="draft.service" :options="cardsOf(t.services)" />
      <TextField
        v-if="draft.service === 'osrm'"
        v-model="draft.url"
        :label="t.url"
        field="url"
        placeholder="http://127.0.0.1:5000"
        required
      />
      <TextField
        v-if="draft.service === 'amap'"
        v-model="draft.key"
        :label="t.key"
        field="key"
        :hint="hasKey() ? t.keyKept : t.keyHint"
        :required="!hasKey()"
      />
    </PanelCard>
    <SaveBar :busy="busy" :unsaved="unsaved" @save="submit(save)" />
  </div>
</template>
