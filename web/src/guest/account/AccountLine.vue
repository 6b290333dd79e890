<script setup lang="ts">
import { computed } from 'vue';
import { api, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import DetailLine from '../ui/DetailLine.vue';

const t = defineMessages({ signOut: '退出登录' }, { signOut: 'Sign out' });

const { data: me } = useLoad(() => unwrap(api.GET('/me')));
const maskedPhone = computed(() => me.value?.phone.replace(/^\+86/, '').replace(/\d{4}(\d{4})$/, ' **** $1'));

// The token leaves this phone even if the server cannot be told.
const signOut = useAction(() => api.POST('/auth/sign-out').finally(() => (token.value = null)));
</script>

<template>
  <div class="row">
    <DetailLine class="grow" icon="person">{{ maskedPhone }}</DetailLine>
    <button class="link" @click="signOut.run">{{ t.signOut }}</button>
  </div>
</template>

<style scoped>
button {
  height: 32px;
  font-size: 13px;
}
</style>
