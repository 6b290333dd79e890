<script setup lang="ts">
// How to get a set-up link, for a lost link or a forgotten password.
import { defineMessages } from '../../shared/i18n';

const t = defineMessages(
  { before: '请安装系统的人在服务器上运行', after: '，再打开它显示的新链接，即可设置店主的用户名和密码。' },
  {
    before: 'Ask whoever installed Wuren to run',
    after: ' on the server. It prints a new link, where you choose the owner’s user name and password.',
  },
);
</script>

<template>
  <p class="muted">{{ t.before }} <code>wuren owner-link</code>{{ t.after }}</p>
</template>

<style scoped>
code {
  padding: 1px 6px;
  border-radius: 5px;
  background: var(--paper);
  color: var(--ink);
  white-space: nowrap;
}
</style>
