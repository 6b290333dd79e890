<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';
import { useAction } from '../../shared/useAction';
import ConsentLine from '../brand/ConsentLine.vue';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';
import { openNativePage } from '../wechat/bridge';
import { startTrip } from '../wechat/oauth';
import { returnPath } from '../wechat/returnPath';
import { inMiniProgram, scene } from '../wechat/scene';
import { closeSignIn, signInShown, wechatTicket } from './signIn';
import SignInForm from './SignInForm.vue';

const t = defineMessages(
  {
    title: '手机号登录',
    wechat: '微信登录',
    orPhone: '也可以用手机号和验证码登录。',
    join: '第一次使用，请验证手机号。以后用微信就能直接登录。',
  },
  {
    title: 'Sign in with your phone',
    wechat: 'Sign in with WeChat',
    orPhone: 'Or use your phone number and a code.',
    join: 'Confirm your phone number this once. From then on, WeChat signs you in.',
  },
);

const offersWeChat = computed(
  () => !wechatTicket.value && (inMiniProgram || (scene === 'wechat' && Boolean(site.value?.wechat_app_id))),
);
const intro = computed(() => (wechatTicket.value ? t.join : offersWeChat.value ? t.orPhone : undefined));

const wechat = useAction(async () =>
  inMiniProgram ? openNativePage('sign-in', { path: returnPath() }) : startTrip(returnPath()),
);
</script>

<template>
  <BottomSheet :show="signInShown" :title="t.title" @close="closeSignIn">
    <template v-if="offersWeChat">
      <ErrorNotice :error="wechat.error.value" />
      <VanButton type="primary" :loading="wechat.busy.value" @click="wechat.run">{{ t.wechat }}</VanButton>
    </template>
    <!-- The mini-program pays as its WeChat user, so a sign-in there always starts from WeChat. -->
    <SignInForm
      v-if="!inMiniProgram || wechatTicket"
      :intro="intro"
      :wechat-ticket="wechatTicket"
      @signed-in="closeSignIn"
    />
    <ConsentLine />
  </BottomSheet>
</template>
