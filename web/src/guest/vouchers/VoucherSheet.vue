<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import BottomSheet from '../ui/BottomSheet.vue';
import ScanButton from '../ui/ScanButton.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { VanField } from '../ui/vant';
import NativeScanButton from '../wechat/NativeScanButton.vue';
import { inMiniProgram } from '../wechat/scene';

const { act } = defineProps<{ hint: string; label: string; act: (code: string) => Promise<unknown> }>();
const shown = defineModel<boolean>('shown', { required: true });
const code = defineModel<string>('code', { required: true });

const t = defineMessages(
  { title: '团购券', code: '券码', placeholder: '输入或粘贴券码' },
  { title: 'Group-buy voucher', code: 'Voucher code', placeholder: 'Type or paste it' },
);

async function submit(): Promise<void> {
  // The platforms show a code in groups of digits, and the spaces are copied with it.
  await act(code.value.replace(/\s/g, ''));
  shown.value = false;
  code.value = '';
}
</script>

<template>
  <BottomSheet :show="shown" :title="t.title" destroy-on-close @close="shown = false">
    <SubmitForm :label="label" :act="submit" :entry="code" :disabled="!code.trim()">
      <p class="muted">{{ hint }}</p>
      <VanField
        v-model="code"
        :label="t.code"
        :placeholder="t.placeholder"
        label-width="auto"
        autocomplete="off"
        autocapitalize="off"
        maxlength="200"
        center
      >
        <template #button>
          <NativeScanButton v-if="inMiniProgram" />
          <ScanButton v-else subject="voucher" @scanned="code = $event" />
        </template>
      </VanField>
    </SubmitForm>
  </BottomSheet>
</template>
