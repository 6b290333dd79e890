<script setup lang="ts">
import { NButton } from 'naive-ui';
import { ref, shallowRef } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import CodeField from '../auth/CodeField.vue';
import FormDialog from '../form/FormDialog.vue';
import TextField from '../form/TextField.vue';
import { loadMe, me } from '../session';
import PanelCard from '../ui/PanelCard.vue';
import QrCode from '../ui/QrCode.vue';
import StatusTag from '../ui/StatusTag.vue';
import { words } from '../words';

const t = defineMessages(
  {
    title: '两步验证',
    hint: '登录时除了密码，还要输入手机上的动态验证码。密码泄露了，别人也进不来。',
    on: '已开启',
    off: '未开启',
    turnOn: '开启',
    turnOff: '关闭两步验证',
    next: '下一步',
    passwordHint: '先确认是你本人',
    scan: '用手机上的验证器扫这个二维码，例如微信小程序“腾讯身份验证器”或 Microsoft Authenticator。',
    typeInstead: '扫不了？手动输入这个密钥：',
  },
  {
    title: 'Two-step sign-in',
    hint: 'Signing in also takes a code from your phone, so a leaked password is not enough to get in.',
    on: 'On',
    off: 'Off',
    turnOn: 'Turn on',
    turnOff: 'Turn off',
    next: 'Next',
    passwordHint: 'To check that it is you',
    scan: 'Scan this with an authenticator app on your phone, such as Google or Microsoft Authenticator.',
    typeInstead: 'Cannot scan it? Type in this key:',
  },
);

/** Each is present only while its dialog is open. */
const password = ref<string>();
const pairing = shallowRef<{ secret: string; uri: string }>();
const code = ref('');

async function begin(): Promise<void> {
  code.value = '';
  pairing.value = await unwrap(api.POST('/admin/me/totp', { body: { password: password.value ?? '' } }));
}

async function confirm(): Promise<void> {
  await unwrap(api.POST('/admin/me/totp/confirm', { body: { code: code.value } }));
  await loadMe();
}

async function remove(): Promise<void> {
  await unwrap(api.POST('/admin/me/totp/remove', { body: { password: password.value ?? '' } }));
  await loadMe();
}
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <div class="row">
      <StatusTag :label="me?.totp ? t.on : t.off" :tone="me?.totp ? 'good' : 'quiet'" />
      <NButton size="small" @click="password = ''">{{ me?.totp ? t.turnOff : t.turnOn }}</NButton>
    </div>
  </PanelCard>

  <FormDialog
    v-if="password !== undefined"
    :title="t.title"
    :action="me?.totp ? t.turnOff : t.next"
    :save="me?.totp ? remove : begin"
    @close="password = undefined"
  >
    <TextField
      v-model="password"
      :label="words.password"
      field="password"
      autocomplete="current-password"
      :hint="t.passwordHint"
      required
    />
  </FormDialog>

  <FormDialog
    v-else-if="pairing"
    :title="t.title"
    :action="t.turnOn"
    :save="confirm"
    :field-of-code="{ wrong_code: 'code' }"
    @close="pairing = undefined"
  >
    <p>{{ t.scan }}</p>
    <div class="pairing">
      <QrCode :value="pairing.uri" type="svg" :size="190" />
      <p class="muted small">{{ t.typeInstead }}</p>
      <code>{{ pairing.secret.replace(/.{4}(?=.)/g, '$& ') }}</code>
    </div>
    <CodeField v-model="code" />
  </FormDialog>
</template>

<style scoped>
.pairing {
  display: grid;
  justify-items: center;
  gap: 4px;
}

.pairing p {
  margin-top: 12px;
}
</style>
