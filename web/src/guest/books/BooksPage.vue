<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { defineMessages } from '../../shared/i18n';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import PageFrame from '../ui/PageFrame.vue';
import ScanButton from '../ui/ScanButton.vue';
import SearchBox from '../ui/SearchBox.vue';
import StateMessage from '../ui/StateMessage.vue';
import { VanButton } from '../ui/vant';
import { search } from './search';
import TitleList from './TitleList.vue';

const TYPING_PAUSE_MS = 250;

const t = defineMessages(
  {
    title: '找书',
    search: '书名、作者或 ISBN',
    show: '显示',
    all: '全部',
    available: '现在可借',
    noMatch: { title: '没有找到这本书', text: '试试书名里的几个字，或作者的名字。' },
    noneIn: { title: '没有现在可借的书', text: '已借出的书可以排队等。' },
    empty: { title: '还没有上架的书', text: '请过些时候再来看看。' },
    showAll: '查看全部',
  },
  {
    title: 'Books',
    search: 'Title, author or ISBN',
    show: 'Show',
    all: 'All',
    available: 'Available now',
    noMatch: { title: 'No book matches that', text: 'Try part of the title, or the author’s name.' },
    noneIn: { title: 'None is available now', text: 'You can queue for a book that is out.' },
    empty: { title: 'No books yet', text: 'Please check back soon.' },
    showAll: 'Show all',
  },
);

const typed = ref(search.words);
watch(typed, (text, _, onCleanup) => {
  const timer = setTimeout(() => (search.words = text.trim()), TYPING_PAUSE_MS);
  onCleanup(() => clearTimeout(timer));
});

const choices = computed(() => [
  { value: false, text: t.all },
  { value: true, text: t.available },
]);
const nothing = computed(() => (search.onlyAvailable ? t.noneIn : search.words ? t.noMatch : t.empty));
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <SearchBox v-model="typed" :label="t.search"><ScanButton subject="isbn" @scanned="typed = $event" /></SearchBox>
    <ChoiceGroup v-model="search.onlyAvailable" :label="t.show" :choices="choices" />
    <TitleList v-bind="search">
      <StateMessage icon="book" v-bind="nothing">
        <VanButton v-if="search.onlyAvailable" @click="search.onlyAvailable = false">{{ t.showAll }}</VanButton>
      </StateMessage>
    </TitleList>
  </PageFrame>
</template>
