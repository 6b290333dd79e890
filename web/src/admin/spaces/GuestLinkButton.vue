<script setup lang="ts">
import { NButton, NModal } from 'naive-ui';
import { ref } from 'vue';
import { defineMessages } from '../../shared/i18n';
import GuestLink from '../qr/GuestLink.vue';

/** `wording` is for a link that is not for guests. */
defineProps<{ name: string; path: string; primary?: boolean; wording?: { title: string; hint: string } }>();
defineEmits<{ seen: [] }>();

const t = defineMessages(
  {
    title: '顾客链接',
    hint: '把二维码打印出来贴在门口，或把链接发给顾客，打开就能预订。',
  },
  {
    title: 'Guest link',
    hint: 'Print the QR code for the door, or send the link to guests. It opens the booking page.',
  },
);

const open = ref(false);
</script>

<template>
  <NButton :size="primary ? 'medium' : 'small'" :type="primary ? 'primary' : 'default'" @click="open = true">
    {{ (wording ?? t).title }}
  </NButton>
  <NModal
    v-model:show="open"
    preset="dialog"
    :show-icon="false"
    :title="wording?.title ?? `${t.title} · ${name}`"
    @after-leave="$emit('seen')"
  >
    <div class="stack">
      <p class="muted">{{ (wording ?? t).hint }}</p>
      <GuestLink :name="name" :path="path" :size="220" />
    </div>
  </NModal>
</template>
