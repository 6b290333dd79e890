// Names for the API's codes that more than one app shows.
import { defineMessages } from './i18n';

const t = defineMessages(
  {
    kinds: { tea: '茶室', mahjong: '棋牌室', billiards: '台球', study: '自习室' },
    days: {
      mon: '周一',
      tue: '周二',
      wed: '周三',
      thu: '周四',
      fri: '周五',
      sat: '周六',
      sun: '周日',
      workday: '工作日',
      restday: '休息日',
      holiday: '节假日',
    },
    roles: { door: '房门', street_door: '大门', power: '电源', light: '灯光', speaker: '喇叭' },
    separator: '、',
    allDay: '全天',
    nextDay: (time: string) => `次日 ${time}`,
  },
  {
    kinds: { tea: 'Tea room', mahjong: 'Mahjong room', billiards: 'Billiard table', study: 'Study seat' },
    days: {
      mon: 'Mon',
      tue: 'Tue',
      wed: 'Wed',
      thu: 'Thu',
      fri: 'Fri',
      sat: 'Sat',
      sun: 'Sun',
      workday: 'Workdays',
      restday: 'Days off',
      holiday: 'Holidays',
    },
    roles: { door: 'Door', street_door: 'Street door', power: 'Power', light: 'Light', speaker: 'Speaker' },
    separator: ', ',
    allDay: 'all day',
    nextDay: (time) => `${time} next day`,
  },
);

function nameIn(names: Partial<Record<string, string>>, code: string): string {
  return names[code] ?? code;
}

/** A space's kind is free text: the well-known ones are translated, and others shown as typed. */
export const kindName = (kind: string): string => nameIn(t.kinds, kind);
export const dayName = (day: string): string => nameIn(t.days, day);
export const roleName = (role: string): string => nameIn(t.roles, role);
export const joinNames = (names: string[]): string => names.join(t.separator);

/** "Workdays 18:00–02:00 next day", for opening hours, bands and packages. */
export function describeWindow(window: { days?: string[] | null; from?: string | null; to?: string | null }): string {
  const from = window.from ?? '00:00';
  const to = window.to ?? '00:00';
  const end = to === '00:00' ? '24:00' : to <= from ? t.nextDay(to) : to;
  const hours = from === '00:00' && to === '00:00' ? t.allDay : `${from}–${end}`;
  return `${joinNames((window.days ?? []).map(dayName))} ${hours}`.trim();
}
