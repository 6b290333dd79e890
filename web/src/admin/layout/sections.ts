import type { IconName } from '../../shared/LineIcon.vue';
import type { words } from '../words';

type Word = keyof typeof words;

/** The console's navigation. Each person sees the pages that their role may open. */
export const SECTIONS: { heading?: Word; pages: { name: Word; path: string; icon: IconName }[] }[] = [
  {
    pages: [
      { name: 'timeline', path: '/', icon: 'clock' },
      { name: 'orders', path: '/orders', icon: 'receipt' },
      { name: 'requests', path: '/requests', icon: 'refund' },
      { name: 'cleaning', path: '/cleaning', icon: 'broom' },
      { name: 'alerts', path: '/alerts', icon: 'alert' },
    ],
  },
  {
    heading: 'business',
    pages: [
      { name: 'dashboard', path: '/dashboard', icon: 'chart' },
      { name: 'members', path: '/members', icon: 'person' },
      { name: 'offers', path: '/offers', icon: 'coupon' },
      { name: 'exports', path: '/exports', icon: 'download' },
    ],
  },
  {
    heading: 'setUp',
    pages: [
      { name: 'shops', path: '/shops', icon: 'shop' },
      { name: 'plans', path: '/rate-plans', icon: 'tag' },
      { name: 'spaces', path: '/spaces', icon: 'door' },
      { name: 'devices', path: '/devices', icon: 'plug' },
      { name: 'holidays', path: '/holidays', icon: 'study' },
    ],
  },
  {
    heading: 'system',
    pages: [
      { name: 'staff', path: '/staff', icon: 'people' },
      { name: 'settings', path: '/settings', icon: 'sliders' },
      { name: 'imports', path: '/imports', icon: 'upload' },
      { name: 'jobs', path: '/jobs', icon: 'repeat' },
    ],
  },
];
