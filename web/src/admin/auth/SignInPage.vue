<script setup lang="ts">
import { NButton } from 'naive-ui';
import { ref } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';
import { useSignIn } from '../../staff/useSignIn';
import FormError from '../form/FormError.vue';
import TextField from '../form/TextField.vue';
import { words } from '../words';
import AuthCard from './AuthCard.vue';
import CodeField from './CodeField.vue';
import LinkHelp from './LinkHelp.vue';

const t = defineMessages(
  {
    title: '登录管理后台',
    signIn: '登录',
    forgot: '忘记密码？',
    askOwner: '请店主在“员工”页为你重设密码。',
    ownerForgot: '你就是店主？',
    noOwner: '还没有店主账号',
    firstLink: '系统第一次启动时，会在服务器的窗口里显示一个设置链接。打开那个链接即可创建账号，没有默认密码。',
    lost: '找不到链接？',
    useDemo: '填入演示账号',
    codeHint: '打开手机上的验证器应用查看。手机丢了，请让店主为你重设密码。',
  },
  {
    title: 'Sign in to the console',
    signIn: 'Sign in',
    forgot: 'Forgot your password?',
    askOwner: 'An owner can give you a new one, under Staff.',
    ownerForgot: 'Are you the only owner?',
    noOwner: 'There is no owner yet',
    firstLink:
      'When Wuren first starts, it prints a set-up link in the server’s window. Open that link to create your account. There is no default password.',
    lost: 'Cannot find the link?',
    useDemo: 'Fill in the demo account',
    codeHint: 'From the authenticator app on your phone. If the phone is lost, ask an owner to reset your password.',
  },
);

const { account, code, busy, attempt, signIn } = useSignIn();
const helping = ref(false);

async function fillInDemoAccount(): Promise<void> {
  Object.assign(account, (await unwrap(api.GET('/demo'))).owner);
}
</script>

<template>
  <AuthCard v-if="site?.needs_setup" :title="t.noOwner">
    <p>{{ t.firstLink }}</p>
    <div>
      <p class="strong">{{ t.lost }}</p>
      <LinkHelp />
    </div>
  </AuthCard>
  <AuthCard v-else :title="t.title">
    <form class="stack" @submit.prevent="signIn">
      <TextField v-model="account.username" :label="words.username" field="username" autocomplete="username" required />
      <TextField
        v-model="account.password"
        :label="words.password"
        field="password"
        autocomplete="current-password"
        required
      />
      <CodeField v-if="code !== undefined" v-model="code" :hint="t.codeHint" />
      <FormError />
      <NButton type="primary" size="large" attr-type="submit" :loading="busy">{{ t.signIn }}</NButton>
    </form>
    <NButton v-if="site?.demo" text type="primary" @click="attempt(fillInDemoAccount)">{{ t.useDemo }}</NButton>
    <div v-else-if="helping" class="stack">
      <p class="muted">{{ t.askOwner }}</p>
      <div>
        <p class="strong">{{ t.ownerForgot }}</p>
        <LinkHelp />
      </div>
    </div>
    <NButton v-else text type="primary" @click="helping = true">{{ t.forgot }}</NButton>
  </AuthCard>
</template>
