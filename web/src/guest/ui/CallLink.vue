<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { contactName, contactPhone, dialLink } from '../shops/contact';

const t = defineMessages({ call: (shop: string) => `联系${shop}：` }, { call: (shop) => `Call ${shop}: ` });
</script>

<template>
  <a v-if="contactName && contactPhone" :href="dialLink(contactPhone)">
    {{ t.call(contactName) }}<span class="figure">{{ contactPhone }}</span>
  </a>
</template>

<style scoped>
a {
  font-size: 13px;
}

.figure {
  text-decoration: underline;
}
</style>
