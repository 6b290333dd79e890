import { computed, watchEffect } from 'vue';
import { stored } from './storage';

export type Language = 'zh' | 'en';

const chosen = stored('wuren.language');

/** The language that the user chose, or else the browser's. Assign to it to switch. */
export const language = computed<Language>({
  get: () => ((chosen.value ?? navigator.language).toLowerCase().startsWith('zh') ? 'zh' : 'en'),
  set: (next) => (chosen.value = next),
});

/** The language as `Intl` and `Accept-Language` name it. */
export const locale = computed(() => (language.value === 'zh' ? 'zh-CN' : 'en-GB'));

/** What the switch to the other language says, in that language. */
export const otherLanguage = computed(() =>
  language.value === 'zh' ? { lang: 'en', name: 'English' } : { lang: 'zh', name: '中文' },
);

export function switchLanguage(): void {
  language.value = language.value === 'zh' ? 'en' : 'zh';
}

watchEffect(() => (document.documentElement.lang = locale.value));

/**
 * Wording in both languages: strings, functions that return strings, or groups of them. Reading a key gives the
 * current language and is reactive. A key that only one language has is a type error.
 */
export function defineMessages<T extends object>(zh: T, en: NoInfer<T>): Readonly<T> {
  return new Proxy(zh, { get: (_, key) => Reflect.get(language.value === 'zh' ? zh : en, key) });
}

/** "1 guest", "2 guests", for English wording. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
