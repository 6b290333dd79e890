<script setup lang="ts">
import { ref } from 'vue';
import NoticeBox from '../../guest/ui/NoticeBox.vue';
import { toast } from '../../guest/ui/toast';
import { VanButton } from '../../guest/ui/vant';
import { messageOf } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { asked, take, type Action } from '../../staff/action';

defineProps<{ actions: Action[] }>();

const tapped = ref<string>();
const { busy, error, run } = useAction(async (action: Action) => {
  if ('form' in action) return void (asked.value = action);
  tapped.value = action.label;
  await take(action.run);
  if (action.done) toast(action.done);
});
</script>

<template>
  <div v-if="actions.length > 0" class="buttons">
    <VanButton
      v-for="action in actions"
      :key="action.label"
      :type="action.main ? 'primary' : 'default'"
      :loading="busy && tapped === action.label"
      @click="run(action)"
    >
      {{ action.label }}
    </VanButton>
  </div>
  <NoticeBox v-if="error" tone="bad" icon="alert">{{ messageOf(error) }}</NoticeBox>
</template>

<style scoped>
.buttons {
  --van-button-default-height: 44px;
  --van-button-normal-font-size: 15px;
  --van-button-normal-padding: 0 8px;
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

.van-button {
  flex: 1 1 40%;
}
</style>
