<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { api, token, unwrap } from '../../shared/api';
import { defineMessages, language } from '../../shared/i18n';
import { site } from '../../shared/site';
import { can, me } from '../session';
import ActionButton from '../ui/ActionButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { LANGUAGE_OPTIONS, words } from '../words';
import PasswordForm from './PasswordForm.vue';
import TokenList from './TokenList.vue';
import TwoStepPanel from './TwoStepPanel.vue';

const t = defineMessages(
  { signOut: '退出登录', language: '语言', languageHint: '只影响这个浏览器。', version: '版本' },
  { signOut: 'Sign out', language: 'Language', languageHint: 'For this browser only.', version: 'version' },
);

const tokens = useTemplateRef('tokens');

/** Signs this browser out even if the server cannot be told. */
async function signOut(): Promise<void> {
  await unwrap(api.POST('/auth/sign-out')).finally(() => (token.value = null));
}
</script>

<template>
  <PageHeader :title="words.account" :intro="[me?.name, me?.username].filter(Boolean).join(' · ')">
    <ActionButton size="medium" :label="t.signOut" :action="signOut" />
  </PageHeader>
  <div class="with-aside">
    <div class="stack">
      <PanelCard :title="t.language" :hint="t.languageHint">
        <SegmentedChoice v-model="language" :options="LANGUAGE_OPTIONS" />
      </PanelCard>
      <TwoStepPanel />
      <TokenList v-if="can('administer')" ref="tokens" />
      <p class="muted small">{{ words.product }} {{ t.version }} {{ site?.version }}</p>
    </div>
    <PasswordForm @changed="tokens?.reload()" />
  </div>
</template>
