<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, reactive, ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { api, problemOf, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';
import { useForm } from '../form/form';
import FormError from '../form/FormError.vue';
import TextField from '../form/TextField.vue';
import LinkButton from '../ui/LinkButton.vue';
import { words } from '../words';
import AuthCard from './AuthCard.vue';
import LinkHelp from './LinkHelp.vue';
import NewPasswordFields from './NewPasswordFields.vue';

const t = defineMessages(
  {
    welcome: '欢迎使用',
    reset: '重设店主账号',
    intro: '设置店主账号，以后用它登录管理后台。',
    yourName: '你的称呼',
    create: '保存并进入后台',
    unusable: '这个链接不能用了',
    why: '设置链接只能用一次，也可能已过期或没有复制完整。',
    signIn: '去登录',
  },
  {
    welcome: 'Welcome',
    reset: 'Reset the owner’s account',
    intro: 'Set up the owner’s account. You will sign in with it from now on.',
    yourName: 'Your name',
    create: 'Save and open the console',
    unusable: 'This link does not work',
    why: 'A set-up link works once. It may also have expired, or been copied only in part.',
    signIn: 'Go to sign-in',
  },
);

const route = useRoute();
const router = useRouter();
const { busy, submit } = useForm();
const account = reactive({ name: '', username: '', password: '' });
const linkToken = computed(() => route.hash.slice(1));
const refusedToken = ref('');

async function createOwner(): Promise<void> {
  const body = { ...account, username: account.username.trim(), link_token: linkToken.value };
  try {
    token.value = (await unwrap(api.POST('/auth/owner', { body }))).token;
  } catch (error) {
    if (problemOf(error)?.code !== 'link_used') throw error;
    refusedToken.value = body.link_token;
    return;
  }
  if (site.value) site.value = { ...site.value, needs_setup: false };
  await router.replace('/');
}
</script>

<template>
  <AuthCard v-if="!linkToken || linkToken === refusedToken" :title="t.unusable" :intro="t.why">
    <LinkHelp />
    <LinkButton to="/sign-in">{{ t.signIn }}</LinkButton>
  </AuthCard>
  <AuthCard v-else :title="site?.needs_setup ? t.welcome : t.reset" :intro="t.intro">
    <form class="stack" @submit.prevent="submit(createOwner)">
      <TextField v-model="account.name" :label="t.yourName" field="name" autocomplete="name" required />
      <TextField v-model="account.username" :label="words.username" field="username" autocomplete="username" required />
      <NewPasswordFields v-model="account.password" :label="words.password" field="password" />
      <FormError />
      <NButton type="primary" size="large" attr-type="submit" :loading="busy">{{ t.create }}</NButton>
    </form>
  </AuthCard>
</template>
