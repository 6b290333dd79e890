<!-- What the QR code on a cabinet opens. -->
<script setup lang="ts">
import { defineMessages, plural } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';
import TitleList from '../books/TitleList.vue';
import { useLendingRules } from '../loans/useLendingRules';
import DetailLine from '../ui/DetailLine.vue';
import LinkRow from '../ui/LinkRow.vue';
import LoadState from '../ui/LoadState.vue';
import PageFrame from '../ui/PageFrame.vue';
import StateMessage from '../ui/StateMessage.vue';
import { loadCabinet } from './loadCabinets';
import LoansAtCabinet from './LoansAtCabinet.vue';
import OfflineNotice from './OfflineNotice.vue';

const { id } = defineProps<{ id: string }>();

const t = defineMessages(
  {
    title: '书柜',
    room: (count: number) => (count ? `${count} 个空格口可以还书` : '已放满，暂时不能还书'),
    inside: '柜里的书',
    empty: '这里的书都借出去了',
    emptyHint: '看看其他书柜，或排队等想看的书。',
    browse: '找其他书',
    share: '共享我的书',
  },
  {
    title: 'Cabinet',
    room: (count) => (count ? `${plural(count, 'free cell')} for returns` : 'Full, with no room for returns'),
    inside: 'In this cabinet',
    empty: 'Nothing to borrow here just now',
    emptyHint: 'Try another cabinet, or queue for the book you want.',
    browse: 'Find other books',
    share: 'Share a book of yours',
  },
);

const { data: cabinet, error, reload } = useLoad(() => loadCabinet(id));
usePolling(reload, () => (cabinet.value?.online ? 30_000 : 5000));
const { data: rules } = useLendingRules();
</script>

<template>
  <PageFrame back="/" :title="t.title">
    <LoadState v-if="!cabinet" :error="error" @retry="reload" />
    <template v-else>
      <div class="heading">
        <h1>{{ cabinet.name }}</h1>
        <DetailLine icon="pin">{{ [cabinet.shop.name, cabinet.shop.address].filter(Boolean).join(' · ') }}</DetailLine>
        <DetailLine icon="cabinet">{{ t.room(cabinet.free_cells) }}</DetailLine>
      </div>
      <OfflineNotice v-if="!cabinet.online" />
      <LoansAtCabinet :cabinet="cabinet" />
      <div class="row">
        <h2 class="grow">{{ t.inside }}</h2>
        <RouterLink v-if="rules?.sharing" class="link" :to="`/share?cabinet=${id}`">{{ t.share }}</RouterLink>
      </div>
      <TitleList :key="cabinet.available" :cabinet-id="id">
        <StateMessage icon="book" :title="t.empty" :text="t.emptyHint" />
      </TitleList>
      <LinkRow icon="search" :label="t.browse" to="/books" />
    </template>
  </PageFrame>
</template>

<style scoped>
.heading {
  display: grid;
  gap: 4px;
  padding-bottom: 6px;
}

.link {
  font-size: 14px;
  line-height: 36px;
}
</style>
