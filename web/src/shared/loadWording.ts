import { defineMessages } from './i18n';

export const loadWords = defineMessages(
  { loading: '加载中', failed: '加载失败', retry: '重试' },
  { loading: 'Loading', failed: 'This did not load', retry: 'Try again' },
);
