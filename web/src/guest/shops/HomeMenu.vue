<!-- The home page's ways in to each line. Many become tiles, as rows would push the shops off the screen. -->
<script setup lang="ts">
import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import LineIcon, { type IconName } from '../../shared/LineIcon.vue';
import { collectsScrap, lendsBooks, letsSpaces, sellsGoods, trade } from '../offerings';
import LinkRow from '../ui/LinkRow.vue';

const MOST_ROWS = 3;

const t = defineMessages(
  {
    find: '找附近的空位',
    books: '找书',
    cabinets: '附近的书柜',
    loans: '我的借阅',
    shelves: '选购商品',
    pickup: '废品上门回收',
  },
  {
    find: 'Find a free space nearby',
    books: 'Find a book',
    cabinets: 'Cabinets nearby',
    loans: 'Your loans',
    shelves: 'Buy from the shelf',
    pickup: 'Have recycling collected',
  },
);

const { hasShops } = defineProps<{ hasShops: boolean }>();

const entries = computed(() => {
  const all: { offered: boolean; icon: IconName; label: string; to: string }[] = [
    { offered: letsSpaces.value && hasShops, icon: 'search', label: t.find, to: '/find' },
    { offered: sellsGoods.value && trade.value !== 'goods', icon: 'goods', label: t.shelves, to: '/goods' },
    { offered: collectsScrap.value, icon: 'pickup', label: t.pickup, to: '/pickups' },
    { offered: lendsBooks.value, icon: 'book', label: t.books, to: '/books' },
    { offered: lendsBooks.value, icon: 'cabinet', label: t.cabinets, to: '/cabinets' },
    { offered: lendsBooks.value, icon: 'receipt', label: t.loans, to: '/loans' },
  ];
  return all.filter(({ offered }) => offered);
});
</script>

<template>
  <div v-if="entries.length > MOST_ROWS" class="tiles card" :style="{ '--columns': entries.length === 4 ? 4 : 3 }">
    <RouterLink v-for="{ icon, label, to } in entries" :key="to" class="centred" :to>
      <LineIcon :name="icon" :size="26" />{{ label }}
    </RouterLink>
  </div>
  <div v-else-if="entries.length > 0" class="menu">
    <LinkRow v-for="{ icon, label, to } in entries" :key="to" :icon :label :to />
  </div>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  padding: 6px 2px;
}

.tiles a {
  display: grid;
  align-content: start;
  justify-items: center;
  gap: 4px;
  padding: 10px 7px;
  font-size: 13px;
  line-height: 1.25;
}

.tiles svg {
  color: var(--green);
}
</style>
