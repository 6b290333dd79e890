<script setup lang="ts">
import { NButton, NInput, NModal, useMessage } from 'naive-ui';
import FormError from '../../admin/form/FormError.vue';
import { words } from '../../admin/words';
import type { FormAction } from '../action';
import ActionFields from '../ActionFields.vue';
import { t, useActionForm } from '../useActionForm';
import FieldInput from './FieldInput.vue';

const props = defineProps<{ action: FormAction }>();
const { fields, summary, reason, busy, close, submit } = useActionForm(props.action, useMessage().success);
</script>

<template>
  <NModal
    show
    preset="dialog"
    :show-icon="false"
    :mask-closable="false"
    :title="action.label"
    :style="{ width: '520px' }"
    @update:show="close"
  >
    <form class="stack" @submit.prevent="submit">
      <ActionFields v-model:reason="reason" :action="action" :fields="fields" :summary="summary">
        <template #input="{ field }"><FieldInput :field="field" /></template>
        <template #reason>
          <NInput
            v-model:value="reason"
            :maxlength="2000"
            :placeholder="t.reasonHint"
            :input-props="{ 'aria-label': t.reason }"
          />
        </template>
      </ActionFields>
      <FormError />
      <div class="row">
        <NButton type="primary" attr-type="submit" :loading="busy">{{ action.label }}</NButton>
        <NButton @click="close">{{ action.repeats ? words.close : words.cancel }}</NButton>
      </div>
    </form>
  </NModal>
</template>
