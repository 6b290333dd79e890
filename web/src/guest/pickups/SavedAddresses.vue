<script setup lang="ts">
import { watch } from 'vue';
import { api, at, token, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import ErrorNotice from '../ui/ErrorNotice.vue';
import type { Place } from './place';

const place = defineModel<Place>({ required: true });

const t = defineMessages(
  { another: '使用新地址', remove: (address: string) => `删除地址 ${address}` },
  { another: 'Another address', remove: (address) => `Remove ${address}` },
);

const {
  data: saved,
  error,
  reload,
} = useLoad(async () => (token.value ? (await unwrap(api.GET('/addresses'))).items : []), [token]);

// Signing in halfway must not replace what the guest has entered.
watch(saved, (list = []) => {
  const { id, address, location } = place.value;
  const stands = id ? list.some((one) => one.id === id) : address || location;
  if (!stands) place.value = list[0] ?? { address: '' };
});

const remove = useAction(async (id: string) => {
  await unwrap(api.DELETE('/addresses/{id}', at(id)));
  await reload();
});
</script>

<template>
  <ul v-if="saved?.length">
    <li v-for="one in saved" :key="one.id">
      <button class="choice row" type="button" :aria-pressed="one.id === place.id" @click="place = one">
        <LineIcon name="home" :size="18" /><span class="grow">{{ one.address }}</span>
      </button>
      <button class="remove muted" type="button" :aria-label="t.remove(one.address)" @click="remove.run(one.id)">
        <LineIcon name="close" :size="16" />
      </button>
    </li>
    <li>
      <button class="choice row" type="button" :aria-pressed="!place.id" @click="place.id && (place = { address: '' })">
        <LineIcon name="plus" :size="18" />{{ t.another }}
      </button>
    </li>
  </ul>
  <ErrorNotice :error="remove.error.value ?? error" />
</template>

<style scoped>
ul {
  display: grid;
  gap: 6px;
}

li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 40px;
  margin-right: -10px;
}

.choice {
  padding: 10px 12px;
  text-align: left;
}

.remove {
  display: grid;
  place-items: center;
}
</style>
