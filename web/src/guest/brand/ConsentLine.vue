<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { legalDocuments, legalTitles } from './legal';

const t = defineMessages(
  { before: '登录即表示您已阅读并同意', and: '和', after: '。' },
  { before: 'By signing in you accept the ', and: ' and the ', after: '.' },
);
</script>

<template>
  <p v-if="legalDocuments.length > 0" class="muted centred">
    <template v-for="(name, index) in legalDocuments" :key="name">
      <span>{{ index === 0 ? t.before : t.and }}</span>
      <!-- In a tab of its own, so that what the guest has typed and picked stays. -->
      <a class="link" :href="`/${name}`" target="_blank">{{ legalTitles[name] }}</a>
    </template>
    <span>{{ t.after }}</span>
  </p>
</template>
