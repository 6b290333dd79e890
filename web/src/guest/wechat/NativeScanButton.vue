<!-- The mini-program's scanner. It opens a door's page, or comes back to this one with a voucher's code. -->
<script setup lang="ts">
import { messageOf } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { toast } from '../ui/toast';
import { openNativePage } from './bridge';
import { returnPath } from './returnPath';

const t = defineMessages({ scan: '扫码' }, { scan: 'Scan' });

const scan = () => openNativePage('scan', { path: returnPath() }).catch((error: unknown) => toast(messageOf(error)));
</script>

<template>
  <button class="link row" type="button" @click="scan"><LineIcon name="scan" />{{ t.scan }}</button>
</template>

<style scoped>
button {
  gap: 5px;
  height: 40px;
  font-size: 14px;
}
</style>
