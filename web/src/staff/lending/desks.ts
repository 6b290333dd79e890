// The lists of lending's work that wait for staff. Both apps have them at the same paths.
import { computed } from 'vue';
import { words } from '../../admin/words';
import { api, unwrap, type Schemas } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import type { Items } from '../item';
import { useCurrent } from '../useCurrent';
import { t as copies, useCopiesToReview, useMissingCopies } from './copyItems';
import { useAbnormalReturns, useDisputes } from './loanItems';
import { t as loans } from './loanWording';

export interface Desk {
  path: string;
  name: keyof typeof words;
  figure: keyof Schemas['LendingNow'];
  intro(): string;
  /** Labels by view, for a list that has several. */
  views?(): Record<string, string>;
  useList(view: () => string): Items;
}

export const DESKS: Desk[] = [
  {
    path: '/loans/abnormal',
    name: 'abnormalReturns',
    figure: 'abnormal_returns',
    intro: () => loans.abnormalIntro,
    useList: useAbnormalReturns,
  },
  {
    path: '/loans/disputes',
    name: 'disputes',
    figure: 'disputes',
    intro: () => loans.disputesIntro,
    views: () => loans.disputeViews,
    useList: useDisputes,
  },
  {
    path: '/titles/shared',
    name: 'sharedBooks',
    figure: 'copies_in_review',
    intro: () => copies.reviewIntro,
    useList: useCopiesToReview,
  },
  {
    path: '/titles/missing',
    name: 'missingCopies',
    figure: 'missing',
    intro: () => copies.missingIntro,
    useList: useMissingCopies,
  },
];

/** Each desk with how much waits at it, once that is known. */
export function useDesks() {
  const { data } = useCurrent(
    'alert',
    useLoad(() => unwrap(api.GET('/admin/lending-figures'))),
  );
  return computed(() =>
    DESKS.map(({ path, name, figure }) => ({ path, label: words[name], count: data.value?.now[figure] })),
  );
}
