<script setup lang="ts">
import BottomSheet from '../../guest/ui/BottomSheet.vue';
import { toast } from '../../guest/ui/toast';
import { VanButton } from '../../guest/ui/vant';
import type { FormAction } from '../../staff/action';
import ActionFields from '../../staff/ActionFields.vue';
import { t, useActionForm } from '../../staff/useActionForm';
import FieldInput from './FieldInput.vue';
import FormError from './FormError.vue';
import TextInput from './TextInput.vue';

const props = defineProps<{ action: FormAction }>();
const { fields, summary, reason, busy, close, submit } = useActionForm(props.action, toast);
</script>

<template>
  <BottomSheet show :title="action.label" @close="close">
    <form class="stack" novalidate @submit.prevent="submit">
      <ActionFields v-model:reason="reason" :action="action" :fields="fields" :summary="summary">
        <template #input="{ field }"><FieldInput :field="field" /></template>
        <template #reason>
          <TextInput v-model="reason" :aria-label="t.reason" maxlength="2000" :placeholder="t.reasonHint" />
        </template>
      </ActionFields>
      <FormError />
      <VanButton type="primary" native-type="submit" :loading="busy">{{ action.label }}</VanButton>
    </form>
  </BottomSheet>
</template>
