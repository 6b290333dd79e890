<script setup lang="ts">
import { catalog } from '../../admin/catalog';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import { formatPrice } from '../../shared/money';
import { formatDateTime } from '../../shared/time';
import { dotted } from '../../staff/action';
import { describeProgress, saleStatus, useSales } from '../../staff/sales/sales';
import { t } from '../../staff/sales/saleWording';
import { t as stocks } from '../../staff/sales/stockWording';
import PagedList from '../ui/PagedList.vue';
import PageFrame from '../ui/PageFrame.vue';

const sales = useSales();
</script>

<template>
  <PageFrame :title="words.sales" parent="/fulfilment">
    <PagedList v-slot="{ items }" :pages="sales" :empty="{ icon: 'flash', title: t.empty, hint: t.emptyHint }">
      <div class="card lines">
        <RouterLink v-for="sale in items" :key="sale.id" :to="`/sales/${sale.id}`">
          <p class="row">
            <span class="strong grow">{{ sale.name }}</span>
            <StatusTag v-bind="saleStatus(sale)" />
          </p>
          <p class="muted">
            {{
              dotted(
                formatPrice(sale.price),
                formatDateTime(sale.starts_at, sale.shop.timezone),
                catalog.shops.length > 1 && sale.shop.name,
              )
            }}
          </p>
          <p class="spread">
            <span class="muted">{{ stocks.sold }}</span>
            <span class="figure strong">{{ describeProgress(sale) }}</span>
          </p>
        </RouterLink>
      </div>
    </PagedList>
  </PageFrame>
</template>
