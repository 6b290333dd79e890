<script setup lang="ts">
import { useMessage } from 'naive-ui';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import ListItem from '../form/ListItem.vue';
import FileButton from '../ui/FileButton.vue';
import PanelCard from '../ui/PanelCard.vue';

const LARGEST_FILE_BYTES = 200;
const NAME = /^[\w-]+\.txt$/;

const files = defineModel<Schemas['VerificationFile'][]>({ required: true });
const message = useMessage();

const t = defineMessages(
  {
    title: '微信域名校验文件',
    hint: '在微信后台填写域名时，会让你下载一个校验文件。在这里添加并保存，再回微信提交。',
    add: '添加文件',
    unfit: (name: string) => `“${name}”不是校验文件。请选择从微信下载的 txt 文件，不要改名。`,
  },
  {
    title: 'WeChat verification files',
    hint: 'When you enter your domain at WeChat, it gives you a file. Add it here and save, then go back and confirm.',
    add: 'Add a file',
    unfit: (name) => `“${name}” is not a verification file. Choose the text file from WeChat, under its own name.`,
  },
);

async function add(picked: File[]): Promise<void> {
  const added: typeof files.value = [];
  for (const file of picked) {
    // A browser names a second download "name (1).txt".
    const name = file.name.replace(/ ?\(\d+\)(?=\.txt$)/, '');
    if (NAME.test(name) && file.size <= LARGEST_FILE_BYTES) added.push({ name, content: (await file.text()).trim() });
    else message.error(t.unfit(file.name));
  }
  files.value = [...new Map([...files.value, ...added].map((file) => [file.name, file])).values()];
}
</script>

<template>
  <PanelCard :title="t.title" :hint="t.hint">
    <template #action>
      <FileButton size="small" accept=".txt" multiple @pick="add">{{ t.add }}</FileButton>
    </template>
    <ListItem
      v-for="(file, index) in files"
      :key="file.name"
      :field="`verification_files[${index}]`"
      @remove="files = files.filter((other) => other !== file)"
    >
      {{ file.name }}
    </ListItem>
  </PanelCard>
</template>
