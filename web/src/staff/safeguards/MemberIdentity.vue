<!-- Rows for a list of facts about a member. -->
<script setup lang="ts">
import { ref } from 'vue';
import { api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { useLoad } from '../../shared/useLoad';
import { actionsTaken, asked, dotted } from '../action';
import { readDocument, rejectIdentity } from './approvalItems';
import { t } from './approvalWording';

type Identity = Schemas['Identity'];

const { memberId } = defineProps<{ memberId: string }>();

const { data: identity } = useLoad(
  async () => (await unwrap(api.GET('/admin/identities', { params: { query: { member_id: memberId } } }))).items[0],
  [actionsTaken],
);
const number = ref<string | null>();
const { run: reveal, error } = useAction(async (own: Identity) => (number.value = (await readDocument(own)).number));
const revoke = (own: Identity) => (asked.value = { ...rejectIdentity(own), label: t.revoke });
</script>

<template>
  <template v-if="identity">
    <dt>{{ t.identity }}</dt>
    <dd>
      <p>{{ dotted(t.identityStates[identity.state], t.born(identity.born_on)) }}</p>
      <p class="figure">{{ number ?? identity.masked_number }}</p>
      <button v-if="!number" type="button" @click="reveal(identity)">{{ t.showNumber }}</button>
      <button v-if="identity.state === 'verified'" type="button" @click="revoke(identity)">{{ t.revoke }}</button>
      <p v-if="error" role="alert">{{ messageOf(error) }}</p>
    </dd>
  </template>
</template>

<style scoped>
button {
  margin-right: 12px;
  padding: 0;
  border: 0;
  background: none;
  color: var(--green);
  font: inherit;
  cursor: pointer;
}
</style>
