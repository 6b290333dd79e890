<script setup lang="ts">
import { computed, onScopeDispose, ref, useTemplateRef } from 'vue';
import { api, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import ErrorNotice from '../ui/ErrorNotice.vue';
import NoticeBox from '../ui/NoticeBox.vue';
import { VanButton, VanField } from '../ui/vant';

const { wechatTicket } = defineProps<{ intro?: string; wechatTicket?: string }>();
const emit = defineEmits<{ signedIn: [] }>();

const t = defineMessages(
  {
    intro: '无需注册，验证手机号即可使用。',
    phone: '手机号',
    code: '验证码',
    send: '获取验证码',
    resendIn: (seconds: number) => `${seconds} 秒后重发`,
    sent: '验证码已发送，请查看短信。',
    sandboxCode: '测试环境不发短信，验证码是',
    fill: '填入',
    signIn: '登录',
  },
  {
    intro: 'No account to set up. Your number is all you need.',
    phone: 'Phone',
    code: 'Code',
    send: 'Send code',
    resendIn: (seconds) => `Resend in ${seconds} s`,
    sent: 'We have sent you a code by text message.',
    sandboxCode: 'Test mode sends no texts. Your code is',
    fill: 'Fill in',
    signIn: 'Sign in',
  },
);

const typedPhone = ref('');
const phone = computed(() => typedPhone.value.replace(/[\s()-]/g, ''));
const code = ref('');
const codeField = useTemplateRef<{ focus(): void }>('codeField');

const lastSent = ref<{ phone: string; code?: string | null; secondsToResend: number }>();
/** Correcting a mistyped number starts afresh. */
const sent = computed(() => (lastSent.value?.phone === phone.value ? lastSent.value : undefined));
const ticker = setInterval(() => {
  if (lastSent.value?.secondsToResend) lastSent.value.secondsToResend -= 1;
}, 1000);
onScopeDispose(() => clearInterval(ticker));

const sendCode = useAction(async () => {
  signIn.error.value = undefined;
  const body = { phone: phone.value };
  const answer = await unwrap(api.POST('/auth/codes', { body }));
  lastSent.value = { ...body, code: answer.code, secondsToResend: answer.resend_seconds };
  codeField.value?.focus();
});

const signIn = useAction(async () => {
  sendCode.error.value = undefined;
  const body = { phone: phone.value, code: code.value, wechat_ticket: wechatTicket };
  token.value = (await unwrap(api.POST('/auth/member-tokens', { body }))).token;
  code.value = '';
  lastSent.value = undefined;
  emit('signedIn');
});
</script>

<template>
  <form class="stack" @submit.prevent="signIn.run">
    <p class="muted">{{ intro ?? t.intro }}</p>
    <!-- Vant's "tel" type would strip the plus sign of a foreign number. -->
    <VanField v-model="typedPhone" :label="t.phone" inputmode="tel" autocomplete="tel" maxlength="24" center />
    <VanField ref="codeField" v-model="code" :label="t.code" type="digit" autocomplete="one-time-code" center>
      <template #button>
        <button
          class="link figure"
          type="button"
          :disabled="!phone || sendCode.busy.value || Boolean(sent?.secondsToResend)"
          @click="sendCode.run"
        >
          {{ sent?.secondsToResend ? t.resendIn(sent.secondsToResend) : t.send }}
        </button>
      </template>
    </VanField>
    <NoticeBox v-if="sent?.code" tone="good">
      {{ t.sandboxCode }} <strong class="figure">{{ sent.code }}</strong>
      <template #action>
        <button class="link" type="button" @click="code = sent.code">{{ t.fill }}</button>
      </template>
    </NoticeBox>
    <NoticeBox v-else-if="sent" tone="good" icon="check">{{ t.sent }}</NoticeBox>
    <ErrorNotice :error="sendCode.error.value ?? signIn.error.value" />
    <VanButton type="primary" native-type="submit" :disabled="!phone || !code" :loading="signIn.busy.value">
      {{ t.signIn }}
    </VanButton>
  </form>
</template>

<style scoped>
.van-field {
  --van-field-label-width: 4em;
}

.link {
  height: 40px;
  font-size: 14px;
}

.link:disabled {
  color: var(--faint);
}
</style>
