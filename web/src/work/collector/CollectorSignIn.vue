<script setup lang="ts">
import SignInForm from '../../guest/account/SignInForm.vue';
import { defineMessages } from '../../shared/i18n';
import CollectorFrame from './CollectorFrame.vue';

const t = defineMessages(
  { title: '回收员登录', intro: '请使用门店为你登记的手机号。', staff: '我是门店员工' },
  { title: 'Collector sign-in', intro: 'Use the phone number that the shop enrolled.', staff: 'I am shop staff' },
);
</script>

<template>
  <CollectorFrame :title="t.title">
    <SignInForm class="card" :intro="t.intro" />
    <!-- A fresh load, as the page's address decides whose token is used. -->
    <a class="centred" href="/work"
      ><span class="link">{{ t.staff }}</span></a
    >
  </CollectorFrame>
</template>
