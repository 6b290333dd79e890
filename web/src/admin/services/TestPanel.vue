<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { onUnmounted, shallowRef } from 'vue';
import { api, at, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { useAdvice } from '../form/form';
import PanelCard from '../ui/PanelCard.vue';
import TechnicalDetails from '../ui/TechnicalDetails.vue';
import { purposeOf, type Account, type Purpose } from './services';

const { account } = defineProps<{ account: Account; unsaved: boolean }>();

const t = defineMessages(
  {
    title: '测试',
    test: '测试这项设置',
    does: {
      money: '用已保存的密钥联系支付平台，不会产生扣款。',
      guests: '用已保存的密钥联系服务商，不会给顾客发消息。',
      staff: '会真的发出一条测试消息。',
      vouchers: '用一个不存在的券码询问平台，不会核销任何券。',
      locks: '用已保存的账号登录，不会开任何门。',
      identity: '用虚构的号码或空白图片试一次，不涉及任何顾客。',
      video: '用已保存的地址和密码联系录像服务。',
      webhooks: '会真的推送一条测试事件。',
    } satisfies Record<Purpose, string>,
    saveFirst: '测试的是已保存的内容，请先保存修改。',
    passed: '测试通过',
    failed: '测试没有通过',
  },
  {
    title: 'Test',
    test: 'Test this set-up',
    does: {
      money: 'Contacts the provider with the saved keys. No money moves.',
      guests: 'Contacts the service with the saved keys. No guest gets a message.',
      staff: 'Sends a real test message.',
      vouchers: 'Asks the platform about a made-up code. No voucher is used.',
      locks: 'Signs in with the saved account. No door opens.',
      identity: 'Tries a made-up number or a blank picture. No guest is involved.',
      video: 'Contacts the recorder at the saved address.',
      webhooks: 'Sends a real test event.',
    },
    saveFirst: 'It tests what is saved, so save your changes first.',
    passed: 'It works',
    failed: 'It does not work yet',
  },
);

const advise = useAdvice();
const verdict = shallowRef<Schemas['ServiceTest']>();

const { busy, error, run } = useAction(async () => {
  verdict.value = undefined;
  advise();
  verdict.value = await unwrap(api.POST('/admin/service-accounts/{id}/test', at(account.id)));
  const { field, advice } = verdict.value;
  if (field && advice) advise({ field, message: advice });
});
onUnmounted(() => advise());
</script>

<template>
  <PanelCard :title="t.title" :hint="t.does[purposeOf(account)]">
    <div>
      <NButton :loading="busy" :disabled="unsaved" @click="run">{{ t.test }}</NButton>
    </div>
    <p v-if="unsaved" class="muted small">{{ t.saveFirst }}</p>
    <NAlert v-if="error" type="error">{{ messageOf(error) }}</NAlert>
    <NAlert v-else-if="verdict?.ok && !unsaved" type="success">{{ t.passed }}</NAlert>
    <NAlert v-else-if="verdict && !verdict.ok" type="error" :title="t.failed">
      <p>{{ verdict.advice }}</p>
      <TechnicalDetails v-if="verdict.detail" :text="verdict.detail" />
    </NAlert>
  </PanelCard>
</template>
