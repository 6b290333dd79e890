<script setup lang="ts">
import { api, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';
import RulesForm from '../form/RulesForm.vue';
import TextField from '../form/TextField.vue';
import { useEdit } from '../form/useEdit';
import PanelCard from '../ui/PanelCard.vue';
import type { Settings } from './settings';
import VerificationFiles from './VerificationFiles.vue';

type Brand = Settings<Schemas['BrandSettings']>;

const LONGEST_TEXT = 20_000;

const props = defineProps<{ settings: Brand; readLatest: () => Promise<Brand> }>();

const t = defineMessages(
  {
    site: '网站',
    name: '品牌名称',
    nameHint: '顾客在页面上看到的名字。',
    icp: 'ICP 备案号',
    icpHint: '显示在顾客页面的底部。',
    address: '对外网址',
    addressHint:
      '顾客和支付平台从公网访问本系统的网址，以 https 开头，不带路径。收款前必须填写，二维码里也是这个网址。',
    legal: '协议',
    legalHint: '顾客登录前可以查看。纯文字，换行会保留。',
    terms: '用户协议',
    privacy: '隐私政策',
  },
  {
    site: 'Your site',
    name: 'Brand name',
    nameHint: 'The name that guests see on your pages.',
    icp: 'ICP number',
    icpHint: 'Shown at the foot of the guests’ pages.',
    address: 'Public address',
    addressHint:
      'Where guests and payment providers reach Wuren from the internet. It begins with https and has no path. You need it to take money, and QR codes lead to it.',
    legal: 'Terms and privacy',
    legalHint: 'Guests can read these before they sign in. They are plain text, and keep their line breaks.',
    terms: 'Terms of service',
    privacy: 'Privacy notice',
  },
);

const edit = useEdit(
  props.settings,
  ({ values }) => ({
    name: values.name ?? '',
    public_url: values.public_url ?? '',
    icp_number: values.icp_number ?? '',
    terms: values.terms ?? '',
    privacy: values.privacy ?? '',
    verification_files: [...(values.verification_files ?? [])],
  }),
  props.readLatest,
);
const { draft } = edit;

async function save(): Promise<void> {
  const body = {
    name: draft.name.trim() || null,
    // An address copied from a browser ends in a slash.
    public_url: draft.public_url.trim().replace(/\/$/, '') || null,
    icp_number: draft.icp_number.trim() || null,
    terms: draft.terms.trim() || null,
    privacy: draft.privacy.trim() || null,
    verification_files: draft.verification_files,
  };
  await edit.update((headers) => api.PUT('/admin/settings/brand', { headers, body }));
  if (site.value) site.value = { ...site.value, public_url: body.public_url };
}
</script>

<template>
  <RulesForm :edit="edit" :save="save">
    <PanelCard :title="t.site">
      <div class="fields">
        <TextField v-model="draft.name" :label="t.name" field="name" :hint="t.nameHint" />
        <TextField v-model="draft.icp_number" :label="t.icp" field="icp_number" :hint="t.icpHint" />
      </div>
      <TextField
        v-model="draft.public_url"
        :label="t.address"
        field="public_url"
        :hint="t.addressHint"
        placeholder="https://"
      />
    </PanelCard>
    <VerificationFiles v-model="draft.verification_files" />
    <PanelCard :title="t.legal" :hint="t.legalHint">
      <TextField v-model="draft.terms" :label="t.terms" field="terms" :rows="6" :maxlength="LONGEST_TEXT" />
      <TextField v-model="draft.privacy" :label="t.privacy" field="privacy" :rows="6" :maxlength="LONGEST_TEXT" />
    </PanelCard>
  </RulesForm>
</template>
