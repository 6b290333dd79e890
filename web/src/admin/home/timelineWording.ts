import { defineMessages, plural } from '../../shared/i18n';
import { formatTime } from '../../shared/time';
import { isInUse, type TimelineSpace } from './timeline';

export const t = defineMessages(
  {
    live: '实时更新',
    reconnecting: '正在连接…',
    today: '今天',
    day: '日期',
    previousDay: '前一天',
    nextDay: '后一天',
    inUse: (used: number, all: number) => `${used}/${all} 使用中`,
    bookings: (count: number) => `${count} 个预订`,
    noSpaces: '这家门店还没有空间',
    unsettled: '待付款或已暂停',
    cleaning: '打扫',
    blocked: '已锁定',
    dirty: '待打扫',
    heldOn: (until: string) => `手动通电，到 ${until}`,
    heldOff: (until: string) => `手动断电，到 ${until}`,
    byHand: '手动',
    actions: (space: string) => `操作：${space}`,
    powerOn: '已通电',
    powerOff: '已断电',
    lockOnline: '门锁在线',
    lockOffline: '门锁离线',
    alerts: (count: number) => `${count} 条告警待处理`,
    seeAlerts: '去处理',
  },
  {
    live: 'Live',
    reconnecting: 'Connecting…',
    today: 'Today',
    day: 'Date',
    previousDay: 'Previous day',
    nextDay: 'Next day',
    inUse: (used, all) => `${used} of ${all} in use`,
    bookings: (count) => plural(count, 'booking'),
    noSpaces: 'This shop has no spaces yet',
    unsettled: 'Unpaid or paused',
    cleaning: 'Cleaning',
    blocked: 'Blocked',
    dirty: 'Needs cleaning',
    heldOn: (until) => `Held on until ${until}`,
    heldOff: (until) => `Held off until ${until}`,
    byHand: 'Manual',
    actions: (space) => `Actions for ${space}`,
    powerOn: 'Power on',
    powerOff: 'Power off',
    lockOnline: 'Lock online',
    lockOffline: 'Lock offline',
    alerts: (count) => plural(count, 'open alert'),
    seeAlerts: 'See alerts',
  },
);

/** Undefined while the power follows the visits. */
export function describeManualPower({ power_mode, power_until }: TimelineSpace, zone: string): string | undefined {
  if (power_mode === 'auto' || !power_until) return undefined;
  return (power_mode === 'on' ? t.heldOn : t.heldOff)(formatTime(power_until, zone));
}

/** "2 of 5 in use · 7 bookings". Use is counted only `today`. */
export function summariseDay(spaces: TimelineSpace[], today: boolean): string {
  if (spaces.length === 0) return '';
  const bookings = t.bookings(spaces.flatMap((space) => space.claims).filter((claim) => claim.booking).length);
  return today ? `${t.inUse(spaces.filter(isInUse).length, spaces.length)} · ${bookings}` : bookings;
}
