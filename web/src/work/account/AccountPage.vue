<script setup lang="ts">
import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import { inService } from '../../admin/lists';
import { can, me } from '../../admin/session';
import { LANGUAGE_OPTIONS, words } from '../../admin/words';
import { VanButton } from '../../guest/ui/vant';
import { api, token } from '../../shared/api';
import { language, switchLanguage } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { joinNames, staffRoleName } from '../../shared/vocabulary';
import ChoiceRow from '../ui/ChoiceRow.vue';
import PageFrame from '../ui/PageFrame.vue';
import TitledCard from '../ui/TitledCard.vue';
import { t } from './accountWording';

const shops = computed(() => joinNames(inService(catalog.shops).map((shop) => shop.name)));

// The phone forgets the token even when the server cannot be reached.
const signOut = useAction(() => api.POST('/auth/sign-out').finally(() => (token.value = null)));
</script>

<template>
  <PageFrame :title="words.account">
    <TitledCard v-if="me" :title="me.name">
      <dl class="facts">
        <dt>{{ words.username }}</dt>
        <dd translate="no">{{ me.username }}</dd>
        <dt>{{ t.role }}</dt>
        <dd>{{ staffRoleName(me.role) }}</dd>
        <dt>{{ words.shops }}</dt>
        <dd>{{ me.shop_ids ? shops : words.allShops }}</dd>
      </dl>
    </TitledCard>
    <ChoiceRow :options="LANGUAGE_OPTIONS" :chosen="[language]" @choose="$event === language || switchLanguage()" />
    <VanButton v-if="can('view')" url="/admin">{{ t.console }}</VanButton>
    <VanButton :loading="signOut.busy.value" @click="signOut.run">{{ t.signOut }}</VanButton>
  </PageFrame>
</template>
