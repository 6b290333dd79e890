<script setup lang="ts">
import { zoneOf } from '../../admin/catalog';
import { lends } from '../../admin/lines';
import { formatPhone } from '../../admin/orders/orderWording';
import { can } from '../../admin/session';
import { formatMoney } from '../../shared/money';
import { formatDay, localDate } from '../../shared/time';
import { t as credit } from '../lending/credit';
import type { Member } from '../records';
import MemberIdentity from '../safeguards/MemberIdentity.vue';
import { t } from './memberWording';

defineProps<{ member: Member }>();
</script>

<template>
  <div>
    <p class="muted">{{ t.balance }}</p>
    <p class="balance figure">{{ formatMoney(member.balance) }}</p>
  </div>
  <dl class="facts">
    <dt>{{ t.cash }}</dt>
    <dd>{{ formatMoney(member.cash) }}</dd>
    <dt>{{ t.bonus }}</dt>
    <dd>{{ formatMoney(member.bonus) }}</dd>
    <template v-if="lends()"
      ><dt>{{ credit.credit }}</dt>
      <dd>{{ member.credit }}</dd></template
    >
    <dt>{{ t.phone }}</dt>
    <dd>
      <a :href="member.phone ? `tel:${member.phone}` : undefined">{{ formatPhone(member.phone) }}</a>
    </dd>
    <MemberIdentity v-if="can('inspect')" :member-id="member.id" />
    <template v-if="member.trusted">
      <dt>{{ t.nightReview }}</dt>
      <dd>{{ t.trusted }}</dd>
    </template>
    <dt>{{ t.joined }}</dt>
    <dd>{{ formatDay(localDate(member.created_at, zoneOf()), zoneOf()) }}</dd>
  </dl>
</template>

<style scoped>
.balance {
  font-size: 28px;
  font-weight: 650;
  line-height: 1.2;
}

a {
  color: var(--green);
}
</style>
