<!-- Ends a list that has another page. -->
<script setup lang="ts">
import { defineMessages } from '../../shared/i18n';
import { VanButton } from './vant';

const t = defineMessages({ more: '查看更多' }, { more: 'Show more' });
</script>

<template>
  <VanButton>{{ t.more }}</VanButton>
</template>
