<script setup lang="ts">
import { NButton } from 'naive-ui';
import ActionButton from '../../admin/ui/ActionButton.vue';
import { asked, take, type Action } from '../action';

const { size = 'small' } = defineProps<{ actions: Action[]; size?: 'small' | 'medium' }>();
const typeOf = (action: Action) => (action.main ? 'primary' : 'default');
</script>

<template>
  <div v-if="actions.length > 0" class="row buttons">
    <template v-for="action in actions" :key="action.label">
      <NButton v-if="'form' in action" :size="size" :type="typeOf(action)" @click="asked = action">
        {{ action.label }}
      </NButton>
      <ActionButton
        v-else
        :size="size"
        :type="typeOf(action)"
        :label="action.label"
        :done="action.done"
        :action="() => take(action.run)"
      />
    </template>
  </div>
</template>

<style scoped>
.buttons {
  gap: 8px;
}
</style>
