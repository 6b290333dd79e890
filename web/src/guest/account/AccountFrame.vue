<!-- A page of the member's own things, which asks a guest who is signed out to sign in. -->
<script setup lang="ts">
import { token } from '../../shared/api';
import PageFrame from '../ui/PageFrame.vue';
import SignInPrompt from './SignInPrompt.vue';

defineProps<{ title: string }>();
</script>

<template>
  <PageFrame back="/me" :title="title">
    <slot v-if="token" />
    <SignInPrompt v-else subject="account" />
  </PageFrame>
</template>
