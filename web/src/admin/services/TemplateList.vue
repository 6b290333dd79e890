<!-- The vendor's approved template for each kind of message, and what fills its blanks. -->
<script setup lang="ts">
import { NButton } from 'naive-ui';
import { defineMessages } from '../../shared/i18n';
import LineIcon from '../../shared/LineIcon.vue';
import ListPanel from '../form/ListPanel.vue';
import SelectField from '../form/SelectField.vue';
import TextField from '../form/TextField.vue';
import { optionsOf, words } from '../words';
import type { Template } from './accountDraft';
import type { Service } from './services';
import { topics } from './serviceWording';

type Blank = Template['fields'][number];

const templates = defineModel<Template[]>({ required: true });
defineProps<{ service: Service; label: string; hint: string; field: string }>();

const t = defineMessages(
  {
    add: '添加模板',
    none: '还没有模板。登录不需要它们。',
    topic: '用于',
    id: '模板 ID',
    key: '模板里的变量',
    example: (key: string) => `例如 ${key}`,
    value: '填入',
    values: {
      shop: '门店名称',
      item: '空间、图书或商品',
      time: '时间',
      amount: '金额',
      code: '取件码',
      order: '订单号',
    } satisfies Record<Blank['value'], string>,
    addBlank: '添加变量',
  },
  {
    add: 'Add a template',
    none: 'No templates yet. Signing in works without them.',
    topic: 'Sent for',
    id: 'Template ID',
    key: 'Variable in the template',
    example: (key) => `For example, ${key}`,
    value: 'Filled with',
    values: {
      shop: 'The shop’s name',
      item: 'The space, book or goods',
      time: 'The time',
      amount: 'The amount',
      code: 'The pickup code',
      order: 'The order number',
    },
    addBlank: 'Add a variable',
  },
);

const newBlank = (): Blank => ({ key: '', value: 'shop' });

function newTemplate(): Template {
  const isFree = (topic: Template['topic']) => templates.value.every((other) => other.topic !== topic);
  const topic = (Object.keys(topics.guest) as Template['topic'][]).find(isFree) ?? 'booking_confirmed';
  return { topic, id: '', fields: [newBlank()] };
}
</script>

<template>
  <ListPanel v-model="templates" :title="label" :hint="hint" :field="field" :add-label="t.add" :create="newTemplate">
    <template #default="{ item, path }">
      <div class="line">
        <SelectField
          v-model="item.topic"
          :label="t.topic"
          :field="`${path}.topic`"
          :options="optionsOf(topics.guest)"
        />
        <TextField v-model.trim="item.id" :label="t.id" :field="`${path}.id`" required />
      </div>
      <div v-for="(blank, index) in item.fields" :key="index" class="line">
        <TextField
          v-model.trim="blank.key"
          :label="t.key"
          :field="`${path}.fields[${index}]`"
          :placeholder="t.example(service === 'aliyun_sms' ? 'shop' : 'thing1')"
          required
        />
        <SelectField v-model="blank.value" :label="t.value" :options="optionsOf(t.values)" />
        <NButton class="remove" quaternary circle :aria-label="words.remove" @click="item.fields.splice(index, 1)">
          <LineIcon name="minus" :size="16" />
        </NButton>
      </div>
      <div>
        <NButton text type="primary" @click="item.fields.push(newBlank())">{{ t.addBlank }}</NButton>
      </div>
    </template>
    <template #empty>
      <p class="muted">{{ t.none }}</p>
    </template>
  </ListPanel>
</template>

<style scoped>
.line {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 36px;
  gap: 12px;
}

/* Level with the inputs, below their labels. */
.line > .remove {
  margin-top: 27px;
}
</style>
