<script setup lang="ts">
import { NCheckbox } from 'naive-ui';
import { computed, ref } from 'vue';
import { api } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { today } from '../../shared/time';
import { catalog, zoneOf } from '../catalog';
import { nameOf } from '../lists';
import { usePeriod } from '../period';
import { can, type Permission } from '../session';
import DownloadButtons, { type TableFormat } from '../ui/DownloadButtons.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import PeriodPicker from '../ui/PeriodPicker.vue';
import ShopFilter from '../ui/ShopFilter.vue';
import { useQueryParam } from '../useQueryParam';
import { words } from '../words';

const NEEDS = { orders: 'view', ledger: 'account', members: 'account', visitors: 'inspect' } satisfies Record<
  string,
  Permission
>;
type Table = keyof typeof NEEDS;

const t = defineMessages(
  {
    intro: '日期按各门店当地时间算，包含首尾两天。',
    download: (format: string) => `下载 ${format}`,
    idNumbers: '包含完整证件号码（会记入操作日志）',
    tables: {
      orders: { title: '订单', about: '在所选日期下单的订单，每笔一行，含顾客、金额和退款。' },
      visitors: { title: '到店记录', about: '所选日期里，谁在什么时间使用了哪个空间，供检查时出示。' },
      ledger: { title: '账目', about: '所选日期每一笔钱的进出，用来对账，或交给会计。' },
      members: { title: '会员', about: '会员和他们现在的余额，与所选日期无关。文件里有手机号，请妥善保管。' },
    },
  },
  {
    intro: 'Days are each shop’s own, and the first and last are included.',
    download: (format) => `Download ${format}`,
    idNumbers: 'Include whole ID numbers, which is logged',
    tables: {
      orders: {
        title: 'Orders',
        about: 'A row for each order made on these days, with its guest, amounts and refunds.',
      },
      visitors: { title: 'Visitors', about: 'Who was in which space when on these days, for an inspector.' },
      ledger: { title: 'Ledger', about: 'Every movement of money on these days, for whoever keeps the books.' },
      members: {
        title: 'Members',
        about: 'Members and their balances now, whatever the days. It holds phone numbers, so keep it safe.',
      },
    },
  },
);

const shopId = useQueryParam('shop');
const period = usePeriod('thisMonth');
const idNumbers = ref(false);
const tables = computed(() => (Object.keys(NEEDS) as Table[]).filter((table) => can(NEEDS[table])));

const daysOf = (table: Table) => (table === 'members' ? undefined : period.value);

function fileNameOf(table: Table): string {
  const days = daysOf(table);
  const dates = days ? `${days.from}–${days.to}` : today(zoneOf());
  return [t.tables[table].title, nameOf(catalog.shops, shopId.value), dates].filter(Boolean).join(' ');
}

function read(table: Table, format: TableFormat) {
  const query = { format, shop_id: shopId.value || undefined, ...daysOf(table) };
  if (table === 'visitors')
    return api.GET('/admin/exports/visitors', {
      params: { query: { ...query, id_numbers: idNumbers.value } },
      parseAs: 'blob',
    });
  return api.GET(`/admin/exports/${table}`, { params: { query }, parseAs: 'blob' });
}
</script>

<template>
  <PageHeader :title="words.exports" :intro="t.intro" />
  <div class="stack narrow">
    <div class="row">
      <ShopFilter v-model="shopId" />
      <PeriodPicker v-model="period" />
    </div>
    <PanelCard v-for="table in tables" :key="table" :title="t.tables[table].title" :hint="t.tables[table].about">
      <template #action>
        <DownloadButtons :label="t.download" :file-name="fileNameOf(table)" :read="(format) => read(table, format)" />
      </template>
      <NCheckbox v-if="table === 'visitors'" v-model:checked="idNumbers">{{ t.idNumbers }}</NCheckbox>
    </PanelCard>
  </div>
</template>
