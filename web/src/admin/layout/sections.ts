import type { IconName } from '../../shared/LineIcon.vue';
import { catalog } from '../catalog';
import { collects, lends, mayHaveSpaces, sells } from '../lines';
import { can } from '../session';
import type { words } from '../words';

type Word = keyof typeof words;

interface Page {
  name: Word;
  path: string;
  icon: IconName;
  /** For a page that only some kinds of business need. */
  when?: () => boolean;
}

/** The console's navigation. Each person sees the pages that their role may open. */
export const SECTIONS: { heading?: Word; pages: Page[] }[] = [
  {
    pages: [
      { name: 'timeline', path: '/', icon: 'clock', when: mayHaveSpaces },
      { name: 'overview', path: '/', icon: 'clock', when: () => !mayHaveSpaces() },
      { name: 'cabinets', path: '/cabinets', icon: 'cabinet', when: lends },
      { name: 'titles', path: '/titles', icon: 'book', when: lends },
      { name: 'loans', path: '/loans', icon: 'swap', when: lends },
      { name: 'pickups', path: '/pickups', icon: 'pickup', when: collects },
      { name: 'orders', path: '/orders', icon: 'receipt' },
      { name: 'handover', path: '/fulfilment', icon: 'scan', when: sells },
      { name: 'approvals', path: '/approvals', icon: 'shield', when: mayHaveSpaces },
      { name: 'requests', path: '/requests', icon: 'refund' },
      { name: 'cleaning', path: '/cleaning', icon: 'broom', when: mayHaveSpaces },
      { name: 'alerts', path: '/alerts', icon: 'alert' },
    ],
  },
  {
    heading: 'business',
    pages: [
      { name: 'dashboard', path: '/dashboard', icon: 'chart' },
      { name: 'members', path: '/members', icon: 'person' },
      { name: 'goods', path: '/goods', icon: 'goods' },
      { name: 'sales', path: '/sales', icon: 'flash' },
      { name: 'offers', path: '/offers', icon: 'coupon' },
      { name: 'finance', path: '/finance', icon: 'wallet' },
      { name: 'exports', path: '/exports', icon: 'download' },
    ],
  },
  {
    heading: 'setUp',
    pages: [
      { name: 'shops', path: '/shops', icon: 'shop' },
      { name: 'plans', path: '/rate-plans', icon: 'tag', when: () => mayHaveSpaces() || catalog.plans.length > 0 },
      { name: 'spaces', path: '/spaces', icon: 'door' },
      { name: 'cabinets', path: '/cabinets', icon: 'cabinet', when: () => !lends() && can('operate') },
      { name: 'pickups', path: '/pickups', icon: 'pickup', when: () => !collects() && can('operate') },
      { name: 'devices', path: '/devices', icon: 'plug' },
      { name: 'holidays', path: '/holidays', icon: 'study', when: mayHaveSpaces },
    ],
  },
  {
    heading: 'system',
    pages: [
      { name: 'staff', path: '/staff', icon: 'people' },
      { name: 'settings', path: '/settings', icon: 'sliders' },
      { name: 'services', path: '/services', icon: 'share' },
      { name: 'imports', path: '/imports', icon: 'upload' },
      { name: 'backups', path: '/backups', icon: 'archive' },
      { name: 'jobs', path: '/jobs', icon: 'repeat' },
    ],
  },
];
