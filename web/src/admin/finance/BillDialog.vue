<!-- Checks a bill now: one fetched from the provider, or one that was downloaded there by hand. -->
<script setup lang="ts">
import { useMessage } from 'naive-ui';
import { ref, shallowRef } from 'vue';
import { api, fileBody, unwrap, type Schemas } from '../../shared/api';
import { addDays, today } from '../../shared/time';
import { take } from '../../staff/action';
import { zoneOf } from '../catalog';
import FormDialog from '../form/FormDialog.vue';
import FormField from '../form/FormField.vue';
import SelectField from '../form/SelectField.vue';
import { idInService } from '../lists';
import DayPicker from '../ui/DayPicker.vue';
import FileButton from '../ui/FileButton.vue';
import { words } from '../words';
import { t } from './financeWording';

const { how, accounts } = defineProps<{ how: 'fetch' | 'upload'; accounts: Schemas['MerchantAccount'][] }>();
const message = useMessage();

const accountId = ref(idInService(accounts));
const date = ref(addDays(today(zoneOf()), -1));
const file = shallowRef<File>();

async function fetchDay(): Promise<void> {
  const bill = await unwrap(api.POST('/admin/bills', { body: { account_id: accountId.value, date: date.value } }));
  if (bill.state === 'reconciled') message.success(t.done);
  else message.warning(bill.state === 'awaited' ? t.notReady : t.notFetched);
}

async function upload(): Promise<void> {
  if (!file.value) return;
  const params = { query: { account_id: accountId.value } };
  await unwrap(api.POST('/admin/bill-files', { params, ...fileBody(file.value) }));
  message.success(t.done);
}
</script>

<template>
  <FormDialog
    :title="t[how]"
    :action="t[`${how}Action`]"
    :save="() => take(how === 'fetch' ? fetchDay : upload)"
    :field-of-code="{ unreadable_bill: 'file' }"
  >
    <SelectField
      v-model="accountId"
      :label="t.account"
      field="account_id"
      :options="accounts.map(({ id, name }) => ({ value: id, label: name }))"
      required
    />
    <FormField v-if="how === 'fetch'" :label="words.date" field="date" :hint="t.fetchHint">
      <DayPicker v-model="date" :label="words.date" />
    </FormField>
    <FormField v-else :label="t.file" field="file" :hint="t.fileHint" :empty="!file" required>
      <div class="row">
        <FileButton accept=".csv,.zip,.txt" @pick="file = $event[0]">{{ t.chooseFile }}</FileButton>
        <span>{{ file?.name }}</span>
      </div>
    </FormField>
  </FormDialog>
</template>
