<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { api, token, unwrap } from '../../shared/api';
import { defineMessages, language } from '../../shared/i18n';
import { site } from '../../shared/site';
import { useLoad } from '../../shared/useLoad';
import ActionButton from '../ui/ActionButton.vue';
import PageHeader from '../ui/PageHeader.vue';
import PanelCard from '../ui/PanelCard.vue';
import SegmentedChoice from '../ui/SegmentedChoice.vue';
import { LANGUAGE_OPTIONS, words } from '../words';
import PasswordForm from './PasswordForm.vue';
import TokenList from './TokenList.vue';

const t = defineMessages(
  { signOut: '退出登录', language: '语言', languageHint: '只影响这个浏览器。', version: '版本' },
  { signOut: 'Sign out', language: 'Language', languageHint: 'For this browser only.', version: 'version' },
);

const { data: me } = useLoad(() => unwrap(api.GET('/admin/me')));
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
      <TokenList ref="tokens" />
      <p class="muted small">{{ words.product }} {{ t.version }} {{ site?.version }}</p>
    </div>
    <PasswordForm @changed="tokens?.reload()" />
  </div>
</template>
