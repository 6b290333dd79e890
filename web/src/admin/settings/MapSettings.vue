<script setup lang="ts">
import { NAlert } from 'naive-ui';
import { ref } from 'vue';
import { api, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import RulesForm from '../form/RulesForm.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import { optionsOf } from '../words';
import type { Settings } from './settings';

type Tiles = Schemas['MapSettings'];

const LONGEST_URL = 2000;

const props = defineProps<{ settings: Settings<Tiles>; readLatest: () => Promise<Settings<Tiles>> }>();

const t = defineMessages(
  {
    title: '底图',
    hint: '不填也能用，只是地图上只有标记、没有街道。请使用你有授权的地图服务，例如天地图。',
    tiles: '底图地址',
    tilesHint: '由地图服务商提供，也叫瓦片地址。所有顾客都能看到这个地址，包括其中的 Key。',
    labels: '地名图层地址',
    labelsHint: '有的服务商把地名单独做成一层。没有就留空。',
    datum: '底图的坐标系',
    datumHint: '选错了，标记会偏离几百米。',
    datums: { wgs84: '天地图、OpenStreetMap（WGS-84）', gcj02: '高德、腾讯（GCJ-02）', bd09: '百度（BD-09）' },
    credit: '版权说明',
    creditHint: '服务商要求标注的文字，显示在地图一角。',
    reload: '已经打开的页面要刷新后才会显示新的底图。',
    see: '刷新并查看地图',
  },
  {
    title: 'Map tiles',
    hint: 'Without them, maps show their pins but no streets. Use a map service that you have a licence for, such as Tianditu.',
    tiles: 'Address of the tiles',
    tilesHint: 'The map service gives you this. Every guest can read it, with any key in it.',
    labels: 'Address of the place names',
    labelsHint: 'Some services draw names as a layer of their own. Otherwise leave it blank.',
    datum: 'Coordinates of the tiles',
    datumHint: 'With the wrong choice, pins are some hundred metres off.',
    datums: { wgs84: 'Tianditu or OpenStreetMap (WGS-84)', gcj02: 'Amap or Tencent (GCJ-02)', bd09: 'Baidu (BD-09)' },
    credit: 'Credit',
    creditHint: 'The words that the service asks you to show in a corner of the map.',
    reload: 'Pages that are already open show the new tiles once they are reloaded.',
    see: 'Reload and see the map',
  },
);

const edit = useEdit(
  props.settings,
  ({ values }) => ({
    tile_url: values.tile_url ?? '',
    label_url: values.label_url ?? '',
    datum: values.datum ?? 'wgs84',
    attribution: values.attribution ?? '',
  }),
  props.readLatest,
);
const { draft } = edit;
const saved = ref(false);

async function save(): Promise<void> {
  const body = {
    tile_url: draft.tile_url.trim() || null,
    label_url: draft.label_url.trim() || null,
    datum: draft.datum,
    attribution: draft.attribution.trim() || null,
  };
  await edit.update((headers) => api.PUT('/admin/settings/maps', { headers, body }));
  saved.value = true;
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <!-- A page learns where it may load tiles from only when it is loaded, hence a plain link. -->
    <NAlert v-if="saved" type="info"
      >{{ t.reload }} <a href="/admin/pickups">{{ t.see }}</a></NAlert
    >
    <PanelCard :title="t.title" :hint="t.hint">
      <TextField
        v-model="draft.tile_url"
        :label="t.tiles"
        field="tile_url"
        :hint="t.tilesHint"
        placeholder="https://"
        :maxlength="LONGEST_URL"
      />
      <TextField
        v-model="draft.label_url"
        :label="t.labels"
        field="label_url"
        :hint="t.labelsHint"
        :maxlength="LONGEST_URL"
      />
      <div class="fields">
        <SelectField
          v-model="draft.datum"
          :label="t.datum"
          field="datum"
          :hint="t.datumHint"
          :options="optionsOf(t.datums)"
        />
        <TextField v-model="draft.attribution" :label="t.credit" field="attribution" :hint="t.creditHint" />
      </div>
    </PanelCard>
  </RulesForm>
</template>
