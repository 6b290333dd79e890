<script setup lang="ts">
import { computed } from 'vue';
import { formatPhone } from '../../admin/orders/orderWording';
import StatusTag from '../../admin/ui/StatusTag.vue';
import { words } from '../../admin/words';
import { formatMoney } from '../../shared/money';
import { dotted } from '../../staff/action';
import type { Empty } from '../../staff/item';
import { t } from '../../staff/members/memberWording';
import { useMembers } from '../../staff/members/useMember';
import { useSearch } from '../../staff/useSearch';
import PagedList from '../ui/PagedList.vue';
import PageFrame from '../ui/PageFrame.vue';
import TextInput from '../ui/TextInput.vue';

const { typed, search } = useSearch();
const members = useMembers(search);
const empty = computed((): Empty =>
  search.value ? { icon: 'search', title: t.noMatch } : { icon: 'person', title: t.empty, hint: t.emptyHint },
);
</script>

<template>
  <PageFrame :title="words.members" parent="/orders">
    <TextInput v-model="typed" type="search" :placeholder="t.search" :aria-label="t.search" />
    <PagedList v-slot="{ items }" :pages="members" :empty="empty">
      <div class="card lines">
        <RouterLink v-for="member in items" :key="member.id" :to="`/members/${member.id}`">
          <p class="spread">
            <span class="strong grow">{{ dotted(formatPhone(member.phone), member.name) }}</span>
            <StatusTag v-if="member.banned" :label="t.banned" tone="bad" />
            <span class="figure">{{ formatMoney(member.balance) }}</span>
          </p>
        </RouterLink>
      </div>
    </PagedList>
  </PageFrame>
</template>
