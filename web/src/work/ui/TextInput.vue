<!-- The phone's own input, since its date and time pickers are the ones that people know. -->
<script setup lang="ts">
defineOptions({ inheritAttrs: false });
const value = defineModel<string | number | null>({ required: true });
defineProps<{ prefix?: string; unit?: string }>();
</script>

<template>
  <label class="control">
    <span v-if="prefix" class="affix">{{ prefix }}</span>
    <input v-model="value" v-bind="$attrs" />
    <span v-if="unit" class="affix">{{ unit }}</span>
  </label>
</template>

<style scoped>
label {
  display: flex;
  align-items: center;
  gap: 6px;
}

input {
  flex: 1;
  width: 0;
  height: 100%;
  padding: 0;
  border: 0;
  outline: 0;
  background: none;
}

.affix {
  color: var(--muted);
}
</style>
