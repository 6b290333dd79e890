<script setup lang="ts">
import { VanButton } from '../../guest/ui/vant';
import { api, token } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { t } from '../account/accountWording';
import { useShift } from './shift';

const { duty } = useShift();

// The token leaves this phone even if the server cannot be told.
const { run, busy } = useAction(async () => {
  if (duty.on) await duty.end();
  await api.POST('/auth/sign-out').finally(() => (token.value = null));
});
</script>

<template>
  <VanButton :loading="busy" @click="run">{{ t.signOut }}</VanButton>
</template>
