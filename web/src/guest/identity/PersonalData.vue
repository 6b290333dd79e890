<script setup lang="ts">
import { useRouter } from 'vue-router';
import { saveFile } from '../../admin/ui/saveFile';
import { api, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import ConfirmedAction from '../orders/ConfirmedAction.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import LoadState from '../ui/LoadState.vue';
import { toast } from '../ui/toast';
import { VanButton } from '../ui/vant';
import { inWeChat } from '../wechat/scene';

const t = defineMessages(
  {
    name: '实名认证',
    states: {
      verified: '已认证',
      pending: '审核中',
      rejected: '未通过',
      none: '未认证。门店需要时，会在下单时请您认证。',
    },
    face: '人脸核验',
    consents: '您已同意在门口核验人脸。撤回后，保存的人脸照片会被删除，进门改由店员确认。',
    noConsent: '您没有同意人脸核验，我们也没有保存您的人脸照片。',
    withdraw: '撤回同意',
    copy: '下载我的数据',
    copyText: '一个文件，包含您的资料、订单、支付和余额记录。',
    copyInWeChat: '微信里不能保存文件，请点右上角“在浏览器中打开”。',
    download: '下载',
    fileName: '我的数据',
    leave: '注销账号',
    leaveText: '手机号、实名信息、地址和照片都会删除。订单和账目依法保留，但不再与您关联。',
    leaveWarning: '注销后无法恢复，赠送金、优惠券和时长卡将作废。',
    deletion: { label: '注销账号', title: '确定注销账号？', confirm: '永久注销', dismiss: '先不注销' },
    deleted: '账号已注销',
  },
  {
    name: 'Your name',
    states: {
      verified: 'Verified',
      pending: 'Being checked',
      rejected: 'Not accepted',
      none: 'Not verified. A shop that needs it asks when you book.',
    },
    face: 'Face checks',
    consents: 'You have agreed to face checks at doors. If you withdraw, any portrait is deleted and staff let you in.',
    noConsent: 'You have not agreed to face checks, and we keep no portrait of you.',
    withdraw: 'Withdraw consent',
    copy: 'A copy of your data',
    copyText: 'One file with your details, orders, payments and wallet.',
    copyInWeChat: 'WeChat cannot save files. Open this page in your browser.',
    download: 'Download',
    fileName: 'My data',
    leave: 'Leaving',
    leaveText: 'Your phone number, name, addresses and photos are deleted. Orders stay in the books, without you.',
    leaveWarning: 'This cannot be undone. Any bonus, coupons and hour cards are lost.',
    deletion: {
      label: 'Delete my account',
      title: 'Delete your account?',
      confirm: 'Delete it for good',
      dismiss: 'Keep it',
    },
    deleted: 'Your account is deleted',
  },
);

const router = useRouter();
const { data, error, reload } = useLoad(async () => {
  if (!token.value) return undefined;
  const [own, consent] = await Promise.all([unwrap(api.GET('/me/identity')), unwrap(api.GET('/me/face-consent'))]);
  return { ...own, consent };
});

const withdraw = useAction(() => unwrap(api.DELETE('/me/face-consent')).then(reload));
const download = useAction(async () => {
  const text = JSON.stringify(await unwrap(api.GET('/me/data')), null, 2);
  saveFile(new Blob([text], { type: 'application/json' }), `${t.fileName}.json`);
});

async function leave(): Promise<void> {
  await unwrap(api.POST('/me/delete'));
  token.value = null;
  toast(t.deleted);
  await router.replace('/');
}
</script>

<template>
  <LoadState v-if="!data" :error="error" @retry="reload" />
  <template v-else>
    <section class="card stack">
      <h2>{{ t.name }}</h2>
      <p>{{ t.states[data.verified ? 'verified' : (data.identity?.state ?? 'none')] }}</p>
      <p v-if="data.identity" class="muted">{{ data.identity.name }} · {{ data.identity.masked_number }}</p>
    </section>
    <section class="card stack">
      <h2>{{ t.face }}</h2>
      <p>{{ data.consent.given_at ? t.consents : t.noConsent }}</p>
      <ErrorNotice :error="withdraw.error.value" />
      <VanButton v-if="data.consent.given_at" :loading="withdraw.busy.value" @click="withdraw.run">
        {{ t.withdraw }}
      </VanButton>
    </section>
    <section class="card stack">
      <h2>{{ t.copy }}</h2>
      <p>{{ t.copyText }}</p>
      <ErrorNotice :error="download.error.value" />
      <p v-if="inWeChat" class="muted">{{ t.copyInWeChat }}</p>
      <VanButton v-else :loading="download.busy.value" @click="download.run">{{ t.download }}</VanButton>
    </section>
    <section class="card stack">
      <h2>{{ t.leave }}</h2>
      <p>{{ t.leaveText }}</p>
      <ConfirmedAction :wording="t.deletion" :act="leave" :refresh="reload">
        <p>{{ t.leaveWarning }}</p>
      </ConfirmedAction>
    </section>
  </template>
</template>
