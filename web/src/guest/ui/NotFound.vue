<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import CallLink from './CallLink.vue';
import StateMessage from './StateMessage.vue';
import { VanButton } from './vant';

const t = defineMessages(
  { title: '没有找到这个页面', text: '链接或二维码已失效，或属于其他账号。', home: '回到首页' },
  {
    title: 'We could not find that',
    text: 'The link or QR code may be out of date, or belong to another phone number.',
    home: 'Go to the home page',
  },
);
</script>

<template>
  <StateMessage icon="pin" :title="t.title" :text="t.text">
    <VanButton type="primary" to="/">{{ t.home }}</VanButton>
    <CallLink />
  </StateMessage>
</template>
