<!-- A page of the member's own things, which asks a guest who is signed out to sign in. -->
<script setup lang="ts">
import { token } from '../../shared/api';
import PageFrame from '../ui/PageFrame.vue';
import SignInPrompt from './SignInPrompt.vue';

const { back = '/me' } = defineProps<{ title: string; back?: string }>();
</script>

<template>
  <PageFrame :back="back" :title="title">
    <slot v-if="token" />
    <SignInPrompt v-else subject="account" />
  </PageFrame>
</template>
