<!-- The equal spaces that a guest who reported a problem, or is locked out, can move to. -->
<script setup lang="ts">
import { computed, ref } from 'vue';
import { api, at, problemOf, unwrap } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatTime } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import type { OrderProps } from '../orders/orderProps';
import CallLink from '../ui/CallLink.vue';
import ChoiceGroup from '../ui/ChoiceGroup.vue';
import LoadNotice from '../ui/LoadNotice.vue';
import SubmitForm from '../ui/SubmitForm.vue';
import { toast } from '../ui/toast';

/** `besideDoor` makes it one of the ways out of a failed unlock, which says nothing if there is nowhere to go. */
const { order, refresh, besideDoor } = defineProps<OrderProps & { until: string; besideDoor?: boolean }>();

const t = defineMessages(
  {
    title: '抱歉，要不要换一个？',
    lockedOut: '还是进不去？可以免费换一间',
    text: (time: string) => `${time} 前可以换，时间和价格不变。`,
    none: '抱歉，现在没有同等的空位可换。您可以联系门店，或在页面底部申请退款。',
    capacity: (count: number) => `最多 ${count} 人`,
    move: (space: string) => `换到 ${space}`,
    moved: (space: string) => `已换到 ${space}`,
  },
  {
    title: 'Sorry about that. Would you like to move?',
    lockedOut: 'Still locked out? Move at no cost',
    text: (time) => `You can move until ${time}. Your time and price stay the same.`,
    none: 'Sorry, no similar space is free to move to. Call the shop, or ask for your money back at the foot of this page.',
    capacity: (count) => `up to ${count}`,
    move: (space) => `Move to ${space}`,
    moved: (space) => `You have moved to ${space}`,
  },
);

const {
  data: spaces,
  error,
  reload,
} = useLoad(async () => (await unwrap(api.GET('/orders/{id}/alternatives', at(order.id)))).items, [thisMinute]);

const choices = computed(() =>
  (spaces.value ?? []).map(({ id, name, capacity }) => ({ value: id, text: name, hint: t.capacity(capacity) })),
);
const pickedId = ref<string>();
const target = computed(() => choices.value.find(({ value }) => value === pickedId.value) ?? choices.value[0]);

const title = computed(() => (besideDoor ? t.lockedOut : t.title));
/** The server refuses a guest who is kept out by the street door, since another room would not help. */
const isOfUse = computed(() => (error.value ? problemOf(error.value)?.status !== 409 : target.value !== undefined));

async function move(spaceId: string, name: string): Promise<void> {
  try {
    await unwrap(api.POST('/orders/{id}/move', { ...at(order.id), body: { space_id: spaceId } }));
  } catch (refusal) {
    void reload();
    throw refusal;
  }
  toast(t.moved(name));
  await refresh();
}
</script>

<template>
  <section v-if="!besideDoor || isOfUse" class="stack" :class="besideDoor ? 'beside-door' : 'card'">
    <LoadNotice v-if="!spaces" :error="error" @retry="reload" />
    <SubmitForm
      v-else-if="target"
      :label="t.move(target.text)"
      :act="move.bind(null, target.value, target.text)"
      :quiet="besideDoor"
    >
      <div>
        <h2>{{ title }}</h2>
        <p class="muted">{{ t.text(formatTime(until, order.shop.timezone)) }}</p>
      </div>
      <ChoiceGroup
        v-if="choices.length > 1"
        :model-value="target.value"
        :label="title"
        :choices="choices"
        @update:model-value="pickedId = $event"
      />
    </SubmitForm>
    <template v-else>
      <p>{{ t.none }}</p>
      <CallLink />
    </template>
  </section>
</template>

<style scoped>
.beside-door {
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
</style>
