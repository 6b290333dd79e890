<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import BottomSheet from '../ui/BottomSheet.vue';
import IdentityForm from './IdentityForm.vue';

defineProps<{ shopId: string }>();
const emit = defineEmits<{ verified: []; close: [] }>();

const t = defineMessages({ title: '实名认证' }, { title: 'Verify your name' });
</script>

<template>
  <BottomSheet show :title="t.title" @close="emit('close')">
    <IdentityForm :shop-id="shopId" @verified="emit('verified')" />
  </BottomSheet>
</template>
