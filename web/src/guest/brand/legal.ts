import { computed } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { site } from '../../shared/site';

export type LegalDocument = 'terms' | 'privacy';

export const legalTitles = defineMessages<Record<LegalDocument, string>>(
  { terms: '用户协议', privacy: '隐私政策' },
  { terms: 'Terms of use', privacy: 'Privacy notice' },
);

/** Those that the owner has written. Each has a page of its name. */
export const legalDocuments = computed(() =>
  (['terms', 'privacy'] as const).filter((name) => site.value?.brand[`has_${name}`]),
);
