<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import BottomSheet from '../ui/BottomSheet.vue';
import { closeSignIn, signInShown } from './signIn';
import SignInForm from './SignInForm.vue';

const t = defineMessages({ title: '手机号登录' }, { title: 'Sign in with your phone' });
</script>

<template>
  <BottomSheet :show="signInShown" :title="t.title" @close="closeSignIn">
    <SignInForm @signed-in="closeSignIn" />
  </BottomSheet>
</template>
