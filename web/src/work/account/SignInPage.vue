<script setup lang="ts">
import FormField from '../../admin/form/FormField.vue';
import { words } from '../../admin/words';
import { collectsScrap } from '../../guest/offerings';
import { VanButton } from '../../guest/ui/vant';
import { otherLanguage, switchLanguage } from '../../shared/i18n';
import { useSignIn } from '../../staff/useSignIn';
import FormError from '../ui/FormError.vue';
import TextInput from '../ui/TextInput.vue';
import { t } from './accountWording';

const { account, code, busy, signIn } = useSignIn();
</script>

<template>
  <main class="stack">
    <img src="/assets/icon.svg" alt="" width="48" height="48" />
    <div>
      <h1>{{ t.title }}</h1>
      <p class="muted">{{ t.intro }}</p>
    </div>
    <form class="card stack" @submit.prevent="signIn">
      <FormField :label="words.username" field="username" required :empty="!account.username.trim()">
        <TextInput
          v-model="account.username"
          :aria-label="words.username"
          autocomplete="username"
          autocapitalize="none"
        />
      </FormField>
      <FormField :label="words.password" field="password" required :empty="!account.password">
        <TextInput
          v-model="account.password"
          :aria-label="words.password"
          type="password"
          autocomplete="current-password"
        />
      </FormField>
      <FormField v-if="code !== undefined" :label="t.code" field="code" :hint="t.codeHint" required :empty="!code">
        <TextInput v-model="code" :aria-label="t.code" inputmode="numeric" autocomplete="one-time-code" />
      </FormField>
      <FormError />
      <VanButton type="primary" native-type="submit" :loading="busy">{{ t.signIn }}</VanButton>
    </form>
    <a v-if="collectsScrap" class="card centred" href="/work/collector"
      ><span class="link">{{ t.collector }}</span></a
    >
    <button class="link" :lang="otherLanguage.lang" @click="switchLanguage">{{ otherLanguage.name }}</button>
  </main>
</template>

<style scoped>
main {
  padding: 12vh 16px 24px;
}

.link {
  height: 44px;
}
</style>
