<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import RulesForm from '../form/RulesForm.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import SettingField from './SettingField.vue';
import type { Settings } from './settings';

type Rules = Schemas['SalesRules'];

const props = defineProps<{ settings: Settings<Rules>; readLatest: () => Promise<Settings<Rules>> }>();

const t = defineMessages<{ title: string; rules: Record<keyof Rules, { label: string; about: string; unit: string }> }>(
  {
    title: '商品和抢购',
    rules: {
      hold_minutes: {
        label: '未付款保留时间',
        about: '顾客下单后为其保留商品的时间，到时未付款就放回库存。',
        unit: '分钟',
      },
      most_unpaid: { label: '每人最多未付款订单', about: '防止有人占着商品不付钱。', unit: '笔' },
      reopen_minutes: {
        label: '柜门可再次打开的时间',
        about: '柜门打开后这段时间内，顾客还能再开，以免东西没拿完。',
        unit: '分钟',
      },
      most_queued: {
        label: '一场抢购最多排队人数',
        about: '队伍排满后，后来的顾客会被提示稍后再试。一般不用改。',
        unit: '人',
      },
    },
  },
  {
    title: 'Goods and flash sales',
    rules: {
      hold_minutes: {
        label: 'Time to pay',
        about: 'How long a purchase holds its goods. If it is still unpaid, they go back on sale.',
        unit: 'min',
      },
      most_unpaid: {
        label: 'Unpaid purchases for each guest',
        about: 'Stops one person from holding goods without paying.',
        unit: 'orders',
      },
      reopen_minutes: {
        label: 'Time to open a door again',
        about: 'The door of their goods still opens for this long, in case a buyer left something in it.',
        unit: 'min',
      },
      most_queued: {
        label: 'Longest queue for a sale',
        about: 'Once it is full, later buyers are asked to try again. This rarely needs changing.',
        unit: 'people',
      },
    },
  },
);

const edit = useEdit(props.settings, ({ values }) => ({ ...values }), props.readLatest);
const draft: Partial<Rules> = edit.draft;
const save = () => edit.update((headers) => api.PUT('/admin/settings/sales', { headers, body: edit.draft }));
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard :title="t.title">
      <SettingField
        v-for="(rule, key) in t.rules"
        :key="key"
        v-model="draft[key]"
        v-bind="rule"
        :field="key"
        :usual="settings.defaults[key]"
      />
    </PanelCard>
  </RulesForm>
</template>
