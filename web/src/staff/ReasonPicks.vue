<script setup lang="ts">
defineProps<{ reasons: string[] }>();
defineEmits<{ pick: [reason: string] }>();
</script>

<template>
  <div class="picks">
    <button v-for="reason in reasons" :key="reason" type="button" @click="$emit('pick', reason)">{{ reason }}</button>
  </div>
</template>

<style scoped>
.picks {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}

button {
  padding: 5px 12px;
  border: 0;
  border-radius: 99px;
  background: var(--green-soft);
  color: var(--green-dark);
  font: inherit;
  font-size: 13px;
  cursor: pointer;
}
</style>
