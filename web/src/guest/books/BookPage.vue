<script setup lang="ts">
import { computed } from 'vue';
import { api, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import LoanShortcut from '../loans/LoanShortcut.vue';
import { useOpenLoans } from '../loans/useOpenLoans';
import { locateIfAllowed, position } from '../nearby/position';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import BookCover from './BookCover.vue';
import BorrowForm from './BorrowForm.vue';

/** `cabinetId` is the cabinet whose page the guest came from. */
const { id, cabinetId } = defineProps<{ id: string; cabinetId?: string }>();

const t = defineMessages({ title: '图书详情' }, { title: 'About this book' });

void locateIfAllowed();
const {
  data: book,
  error,
  reload,
} = useLoad(() => unwrap(api.GET('/titles/{id}', { params: { path: { id }, query: position.value } })), [position]);
usePolling(reload, () => 30_000);

const { data: loans } = useOpenLoans();
const own = computed(() => loans.value?.filter(({ title_id }) => title_id === id) ?? []);
</script>

<template>
  <PageFrame :back="cabinetId ? `/cabinets/${cabinetId}` : '/books'" :title="t.title">
    <LoadState v-if="!book" :error="error" @retry="reload" />
    <template v-else>
      <div class="heading row">
        <BookCover :book="book" :width="100" />
        <div class="grow">
          <h1>{{ book.title }}</h1>
          <p>{{ book.author }}</p>
          <p v-if="book.isbn" class="muted">ISBN {{ book.isbn }}</p>
        </div>
      </div>
      <LoanShortcut v-for="loan in own" :key="loan.id" :loan="loan" />
      <BorrowForm v-if="own.length === 0 || book.available" :book="book" :cabinet-id="cabinetId" :refresh="reload" />
    </template>
  </PageFrame>
</template>

<style scoped>
.heading {
  gap: 18px;
  padding: 4px 0 10px;
}

h1 {
  font-size: 22px;
}

p {
  margin-top: 4px;
}
</style>
