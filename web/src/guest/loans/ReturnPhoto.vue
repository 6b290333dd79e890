<!-- A cabinet that senses only its door cannot vouch for a return, so a photo does. -->
<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { api, at, fileBody, unwrap, uploadUrl } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import type { Loan } from '../../shared/orders';
import { useAction } from '../../shared/useAction';
import type { OrderProps } from '../orders/orderProps';
import ErrorNotice from '../ui/ErrorNotice.vue';
import { VanButton } from '../ui/vant';

const { order, refresh } = defineProps<OrderProps<Loan>>();

const t = defineMessages(
  {
    title: '拍张照片留证（可选）',
    text: '这个书柜感应不到图书。拍下书在格口里的样子，有疑问时可以作证。',
    saved: '照片已保存',
    take: '添加照片',
    retake: '重拍',
  },
  {
    title: 'Add a photo (optional)',
    text: 'This cabinet cannot sense books. A photo of the book in its cell can back up your return.',
    saved: 'Photo saved',
    take: 'Add photo',
    retake: 'Retake',
  },
);

const input = useTemplateRef('input');
const { run, busy, error } = useAction(async () => {
  const file = input.value?.files?.[0];
  if (!input.value || !file) return;
  // Choosing the same file again must count as a change.
  input.value.value = '';
  const { id: photo } = await unwrap(api.POST('/uploads', fileBody(file)));
  await unwrap(api.POST('/orders/{id}/return-photo', { ...at(order.id), body: { photo } }));
  await refresh();
});
</script>

<template>
  <section class="card stack">
    <div class="row">
      <img v-if="order.return_photo" :src="uploadUrl(order.return_photo, 'small')" alt="" />
      <LineIcon v-else class="muted" name="camera" :size="24" />
      <div class="grow">
        <h2>{{ order.return_photo ? t.saved : t.title }}</h2>
        <p v-if="!order.return_photo" class="muted">{{ t.text }}</p>
      </div>
      <VanButton v-if="!order.return_photo || !order.returned_at" :loading="busy" @click="input?.click()">{{
        order.return_photo ? t.retake : t.take
      }}</VanButton>
    </div>
    <ErrorNotice :error="error" />
    <input
      ref="input"
      type="file"
      accept="image/*"
      :capture="order.returned_at ? undefined : 'environment'"
      hidden
      @change="run"
    />
  </section>
</template>

<style scoped>
img {
  width: 56px;
  height: 56px;
  border-radius: 8px;
  object-fit: cover;
}

.van-button {
  flex: none;
  height: 42px;
  font-size: 14px;
}
</style>
