<script setup lang="ts">
// Saves a table in either format. A plain link would not carry the token.
import { unwrap, type Call } from '../../shared/api';
import ActionButton from './ActionButton.vue';
import { saveFile } from './saveFile';

export type TableFormat = 'xlsx' | 'csv';

const FORMAT_NAMES: Record<TableFormat, string> = { xlsx: 'Excel', csv: 'CSV' };

const props = defineProps<{
  label: (formatName: string) => string;
  /** Without its extension. */
  fileName: string;
  read: (format: TableFormat) => Call<Blob>;
}>();

async function save(format: TableFormat): Promise<void> {
  // The filters behind the name can change while a large file is on its way.
  const name = `${props.fileName}.${format}`;
  saveFile(await unwrap(props.read(format)), name);
}
</script>

<template>
  <div class="buttons">
    <ActionButton
      v-for="(name, format) in FORMAT_NAMES"
      :key="format"
      :label="label(name)"
      :action="() => save(format)"
    />
  </div>
</template>
