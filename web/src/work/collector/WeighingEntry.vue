<script setup lang="ts">
import { computed } from 'vue';
import PhotoPicker from '../../guest/ui/PhotoPicker.vue';
import { VanField } from '../../guest/ui/vant';
import { api, fileBody, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import { formatPerKilogram } from '../../shared/pickupWording';
import { keepKilograms, type Entry } from './weighing';

const { entry } = defineProps<{
  entry: Entry;
  number: number;
  prices: Schemas['MaterialPrice'][];
  removable: boolean;
}>();
const emit = defineEmits<{ change: [changes: Partial<Entry>]; remove: [] }>();
const uploading = defineModel<boolean>('uploading');

const t = defineMessages(
  {
    item: (number: number) => `第 ${number} 项`,
    material: '品类',
    choose: '选择品类',
    weight: '重量（公斤）',
    remove: '删除这一项',
  },
  {
    item: (number) => `Item ${number}`,
    material: 'Material',
    choose: 'Choose a material',
    weight: 'Weight (kg)',
    remove: 'Remove this item',
  },
);

const materialId = computed({ get: () => entry.materialId, set: (materialId) => emit('change', { materialId }) });
const kilograms = computed({ get: () => entry.kilograms, set: (kilograms) => emit('change', { kilograms }) });
const photos = computed({ get: () => (entry.photo ? [entry.photo] : []), set: ([photo]) => emit('change', { photo }) });

const store = (file: File) => unwrap(api.POST('/collector/uploads', fileBody(file)));
</script>

<template>
  <div class="entry stack" role="group" :aria-label="t.item(number)">
    <div class="row">
      <select v-model="materialId" class="control grow" :aria-label="t.material">
        <option value="" disabled>{{ t.choose }}</option>
        <option v-for="{ id, name, price_per_kg } in prices" :key="id" :value="id">
          {{ name }} · {{ formatPerKilogram(price_per_kg) }}
        </option>
      </select>
      <button v-if="removable" class="muted" type="button" :aria-label="t.remove" @click="emit('remove')">
        <LineIcon name="close" :size="18" />
      </button>
    </div>
    <div class="measure">
      <VanField
        v-model="kilograms"
        :label="t.weight"
        :formatter="keepKilograms"
        type="number"
        label-align="top"
        placeholder="0.0"
      />
      <PhotoPicker v-model="photos" v-model:busy="uploading" :most="1" :store camera-only />
    </div>
  </div>
</template>

<style scoped>
.entry.stack {
  gap: 8px;
}

.entry + .entry {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}

button {
  padding: 12px 4px;
  line-height: 0;
}

.measure {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 80px;
  gap: 8px;
}

.measure :deep(.notice) {
  grid-column: 1 / -1;
}
</style>
