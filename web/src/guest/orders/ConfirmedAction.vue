<!-- A button for something that cannot be undone: it first shows, in a sheet, what will happen. -->
<script setup lang="ts">
import { ref } from 'vue';
import { useAction } from '../../shared/useAction';
import BottomSheet from '../ui/BottomSheet.vue';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';

const { act, refresh } = defineProps<{
  wording: { label: string; title: string; confirm: string; dismiss: string };
  act: () => Promise<unknown>;
  refresh: () => Promise<void>;
  prominent?: boolean;
  disabled?: boolean;
}>();

const shown = ref(false);

const ask = useAction(async () => {
  // The amounts in the sheet depend on the time, so they must not be a minute old.
  await refresh();
  confirm.error.value = undefined;
  shown.value = true;
});

const confirm = useAction(async () => {
  await act();
  shown.value = false;
  await refresh();
  scrollTo({ top: 0 });
});
</script>

<template>
  <VanButton :type="prominent ? 'primary' : 'default'" :disabled="disabled" :loading="ask.busy.value" @click="ask.run">
    {{ wording.label }}
  </VanButton>
  <BottomSheet :show="shown" :title="wording.title" @close="shown = false">
    <slot />
    <ErrorNotice :error="confirm.error.value" />
    <VanButton type="primary" :loading="confirm.busy.value" @click="confirm.run">{{ wording.confirm }}</VanButton>
    <VanButton @click="shown = false">{{ wording.dismiss }}</VanButton>
  </BottomSheet>
</template>
