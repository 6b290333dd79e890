<!-- Whether to hand anything over, and what. The slot takes the app's own buttons. -->
<script setup lang="ts">
import { formatPhone, t as orders } from '../../admin/orders/orderWording';
import LineIcon from '../../shared/LineIcon.vue';
import { formatMoney } from '../../shared/money';
import { dotted } from '../action';
import { t } from './handoverWording';
import PurchaseItems from './PurchaseItems.vue';
import type { Finding } from './useHandover';

defineProps<{ finding: Finding; code: string }>();

const ICONS = { coming: 'goods', good: 'check', warning: 'search', bad: 'blocked', quiet: 'info' } as const;
</script>

<template>
  <section class="stack" :aria-label="t.result">
    <div class="verdict" :class="`tone-${finding.tone}`" role="status">
      <LineIcon :name="ICONS[finding.tone]" :size="26" />
      <div>
        <h2>{{ t.verdicts[finding.verdict].title }}</h2>
        <p>{{ t.verdicts[finding.verdict].advice }}</p>
      </div>
    </div>
    <template v-if="finding.purchase">
      <PurchaseItems :purchase="finding.purchase" large />
      <p
        v-if="finding.verdict === 'owed' && finding.purchase.refunded + finding.purchase.refunding > 0"
        class="caution"
      >
        {{ t.partlyRefunded(formatMoney(finding.purchase.refunded + finding.purchase.refunding)) }}
      </p>
      <p class="buyer muted">
        {{
          dotted(finding.purchase.member.name, formatPhone(finding.purchase.member.phone), finding.purchase.shop.name)
        }}
        <RouterLink :to="`/orders/${finding.purchase.id}`">{{ orders.title(finding.purchase.number) }}</RouterLink>
      </p>
      <slot />
    </template>
    <p v-else class="code muted">{{ code }}</p>
  </section>
</template>

<style scoped>
.verdict {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 14px 16px;
  border-radius: 10px;
  background: var(--tone-soft);
  color: var(--tone);
}

h2 {
  font-size: 18px;
  font-weight: 650;
}

.caution {
  color: var(--amber);
}

.buyer {
  display: flex;
  flex-wrap: wrap;
  gap: 0 12px;
}

.code {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

a {
  color: var(--green);
}
</style>
