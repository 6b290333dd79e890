<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import AccountFrame from '../account/AccountFrame.vue';
import { member, memberError, reloadMember } from '../account/member';
import { useLendingRules } from '../loans/useLendingRules';
import { useUsualShop } from '../shops/useUsualShop';
import LoadState from '../ui/LoadState.vue';
import CreditHistory from './CreditHistory.vue';
import CreditRules from './CreditRules.vue';

const MOST_CREDIT = 100;

const t = defineMessages(
  {
    title: '信用分',
    enough: (least: number) => `可以借书。保持在 ${least} 分及以上即可。`,
    tooLow: (least: number) => `暂时不能借书，恢复到 ${least} 分后即可再借。`,
  },
  {
    title: 'Your credit',
    enough: (least) => `You can borrow, as long as it stays at ${least} or more.`,
    tooLow: (least) => `You can borrow again once it is back at ${least}.`,
  },
);

void reloadMember();
const { data: rules, error, reload } = useLendingRules();
const { zone } = useUsualShop();
const retry = () => Promise.all([reload(), reloadMember()]);
</script>

<template>
  <AccountFrame :title="t.title">
    <LoadState v-if="!member || !rules" :error="error ?? memberError" @retry="retry" />
    <template v-else>
      <section class="card showcase">
        <p>
          <output class="figure" :aria-label="t.title">{{ member.credit }}</output> / {{ MOST_CREDIT }}
        </p>
        <div class="scale" aria-hidden="true">
          <span :style="{ width: `${member.credit}%` }" />
          <i :style="{ left: `${rules.least_credit}%` }" />
        </div>
        <p>{{ (member.credit < rules.least_credit ? t.tooLow : t.enough)(rules.least_credit) }}</p>
      </section>
      <CreditHistory :zone="zone" />
      <CreditRules :rules="rules" />
    </template>
  </AccountFrame>
</template>

<style scoped>
p {
  font-size: 13px;
}

output {
  font-size: 44px;
  font-weight: 700;
  line-height: 1.1;
}

.scale {
  position: relative;
  display: flex;
  height: 6px;
  margin: 12px 0;
  border-radius: 3px;
  background: rgb(255 255 255 / 20%);
}

.scale span {
  border-radius: 3px;
  background: var(--green-soft);
}

.scale i {
  position: absolute;
  top: -4px;
  width: 2px;
  height: 14px;
  background: var(--card);
}
</style>
