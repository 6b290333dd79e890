<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import MoneyField from '../form/MoneyField.vue';
import RulesForm from '../form/RulesForm.vue';
import SwitchField from '../form/SwitchField.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';

type Rules = Schemas['HouseRules'];

const props = defineProps<{ shopId: string; rules: Rules; readLatest: () => Promise<Rules> }>();

const t = defineMessages(
  {
    arriving: '到店',
    walkIns: '允许到店扫码即用',
    walkInsHint: '顾客扫门上或桌上的码，先预付，再按实际用时结算。',
    cleaning: '保洁',
    cleaningHint: '顾客用过的空间会标为待打扫，直到保洁完成。',
    enterEarly: '待打扫时可以提前进入',
    enterEarlyHint: '关闭后，下一位顾客要等打扫完或到了预订时间才能开门。',
    sellNow: '待打扫时可以立即售出',
    sellNowHint: '关闭后，打扫完之前不能订“现在”，稍后的时段不受影响。',
    pay: '每次保洁的工钱',
    payHint: '验收通过后计入保洁员的工钱。',
    wifiHint: '只在使用期间显示给顾客。留空则不显示。',
    wifiName: '网络名称',
    wifiPassword: 'Wi-Fi 密码',
  },
  {
    arriving: 'Arriving',
    walkIns: 'Take walk-ins',
    walkInsHint: 'A guest scans the code on a door or table, prepays, and pays for the time used.',
    cleaning: 'Cleaning',
    cleaningHint: 'A space that a guest has used counts as dirty until it is cleaned.',
    enterEarly: 'A dirty space can be entered early',
    enterEarlyHint: 'If off, the next guest waits until it is clean or their booking starts.',
    sellNow: 'A dirty space can be sold for now',
    sellNowHint: 'If off, nobody can start in it until it is clean. Later times stay on sale.',
    pay: 'Pay for each cleaning',
    payHint: 'Counted towards the cleaner’s pay once the work is accepted.',
    wifiHint: 'Guests see it only during their visit. Leave it blank to show nothing.',
    wifiName: 'Network name',
    wifiPassword: 'Wi-Fi password',
  },
);

const edit = useEdit(
  props.rules,
  (rules) => ({
    walk_ins: rules.walk_ins,
    enter_dirty_early: rules.enter_dirty_early,
    sell_dirty_now: rules.sell_dirty_now,
    cleaning_pay: rules.cleaning_pay,
    wifi_name: rules.wifi_name ?? '',
    wifi_password: rules.wifi_password ?? '',
  }),
  props.readLatest,
);
const { draft } = edit;

function save(): Promise<void> {
  const body = { ...draft, wifi_name: draft.wifi_name || undefined, wifi_password: draft.wifi_password || undefined };
  return edit.update((headers) =>
    api.PUT('/admin/shops/{id}/house-rules', { params: { path: { id: props.shopId } }, headers, body }),
  );
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard :title="t.arriving">
      <SwitchField v-model="draft.walk_ins" :label="t.walkIns" field="walk_ins" :hint="t.walkInsHint" />
    </PanelCard>
    <PanelCard :title="t.cleaning" :hint="t.cleaningHint">
      <SwitchField
        v-model="draft.enter_dirty_early"
        :label="t.enterEarly"
        field="enter_dirty_early"
        :hint="t.enterEarlyHint"
      />
      <SwitchField v-model="draft.sell_dirty_now" :label="t.sellNow" field="sell_dirty_now" :hint="t.sellNowHint" />
      <MoneyField
        v-model="draft.cleaning_pay"
        class="beside"
        :label="t.pay"
        field="cleaning_pay"
        :hint="t.payHint"
        required
      />
    </PanelCard>
    <PanelCard title="Wi-Fi" :hint="t.wifiHint">
      <div class="fields">
        <TextField v-model="draft.wifi_name" :label="t.wifiName" field="wifi_name" :required="!!draft.wifi_password" />
        <TextField v-model="draft.wifi_password" :label="t.wifiPassword" field="wifi_password" />
      </div>
    </PanelCard>
  </RulesForm>
</template>
