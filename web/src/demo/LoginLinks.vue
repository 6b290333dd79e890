<script setup lang="ts">
import type { Schemas } from '../shared/api';
import { defineMessages } from '../shared/i18n';
import { staffRoleName } from '../shared/vocabulary';

defineProps<{ demo: Schemas['Demo'] }>();

const t = defineMessages(
  {
    guest: '我是顾客',
    owner: '我是店主',
    staff: '我是员工',
    openWork: '打开员工端',
    phone: '手机号',
    codeOnScreen: '验证码会直接显示',
    username: '账号',
    password: '密码',
    openApp: '打开顾客端',
    openConsole: '打开管理后台',
  },
  {
    guest: 'As a guest',
    owner: 'As the owner',
    staff: 'As staff',
    openWork: 'Staff app',
    phone: 'Phone',
    codeOnScreen: 'The code appears on screen',
    username: 'User',
    password: 'Password',
    openApp: 'Guest app',
    openConsole: 'Console',
  },
);
</script>

<template>
  <div class="logins">
    <section class="panel line">
      <div>
        <h2>{{ t.guest }}</h2>
        <p class="note">
          {{ t.phone }} <b>{{ demo.guest_phone }}</b><br />{{ t.codeOnScreen }}
        </p>
      </div>
      <a class="button" href="/" target="_blank">{{ t.openApp }}</a>
    </section>
    <section class="panel line">
      <div>
        <h2>{{ t.owner }}</h2>
        <p class="note">
          {{ t.username }} <b translate="no">{{ demo.owner.username }}</b><br />{{ t.password }}
          <b translate="no">{{ demo.owner.password }}</b>
        </p>
      </div>
      <a class="button" href="/admin" target="_blank">{{ t.openConsole }}</a>
    </section>
    <section class="staff panel line">
      <div>
        <h2>{{ t.staff }}</h2>
        <ul class="note">
          <li v-for="{ role, username, password } in demo.staff" :key="username">
            {{ staffRoleName(role) }} <b translate="no">{{ username }}</b> / <b translate="no">{{ password }}</b>
          </li>
        </ul>
      </div>
      <a class="button" href="/work" target="_blank">{{ t.openWork }}</a>
    </section>
  </div>
</template>

<style scoped>
.logins {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(360px, 100%), 1fr));
  gap: 12px;
}

.line {
  flex-wrap: nowrap;
}

.staff {
  grid-column: 1 / -1;
}

ul {
  display: flex;
  flex-wrap: wrap;
  column-gap: 24px;
  list-style: none;
}

h2 {
  font-size: 15px;
}

b {
  color: var(--ink);
  white-space: nowrap;
  user-select: all;
}
</style>
