<!-- A collector is a member, so these pages sign in by phone code, and share nothing with the staff's session. -->
<script setup lang="ts">
import { token } from '../../shared/api';
import CollectorSignIn from './CollectorSignIn.vue';
import SignedInCollector from './SignedInCollector.vue';
</script>

<template>
  <SignedInCollector v-if="token" />
  <CollectorSignIn v-else />
</template>
