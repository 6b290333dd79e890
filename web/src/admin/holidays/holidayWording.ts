import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    intro: '节假日价格，以及“工作日”“休息日”的时段，都按这里的日期计算。点任意一天即可修改。',
    calendar: '日历',
    newCalendar: '新建日历',
    calendarExample: '例如：香港公众假期',
    noCalendars: '还没有日历',
    usedBy: (shops: string) => `使用这个日历的门店：${shops}`,
    unused: '还没有门店使用这个日历，可在门店信息里选用。',
    previousYear: '上一年',
    nextYear: '下一年',
    importYear: '导入一年',
    imported: '已导入',
    unusableFile: '没能从这个文件读出节假日。请选择 holiday-cn 的年度文件，并确认该年的安排已经公布。',
    importHint:
      '国务院通常在每年年底公布次年的安排。可导入开源项目 holiday-cn 的年度文件（如 2027.json），也可以逐天添加。',
    emptyYear: (year: number) => `${year} 年还没有任何节假日`,
    nothingImported: '这个文件没有带来新的日期。该年的安排可能还没公布，或已经导入过。',
    dayKind: '这一天是',
    kinds: { ordinary: '普通日子', holiday: '节假日', workday: '调休上班' },
    dayExample: '例如：春节',
    missing: (calendar: string, years: string) =>
      `顾客已经可以预订 ${years} 年的时段，但日历“${calendar}”还没有该年的节假日，节假日会按普通日子收费。`,
    fix: '去补充',
  },
  {
    intro: 'Holiday prices, workdays and days off all follow these dates. Click any day to change it.',
    calendar: 'Calendar',
    newCalendar: 'New calendar',
    calendarExample: 'For example, Hong Kong public holidays',
    noCalendars: 'No calendars yet',
    usedBy: (shops) => `Used by ${shops}`,
    unused: 'No shop uses this calendar yet. Choose it in a shop’s details.',
    previousYear: 'Previous year',
    nextYear: 'Next year',
    importYear: 'Import a year',
    imported: 'Imported',
    unusableFile:
      'No holidays could be read from that file. Choose a holiday-cn file for a year that has been announced.',
    importHint:
      'China announces each year’s holidays late in the year before. Import the year’s file from the open holiday-cn project (such as 2027.json), or add the days one by one.',
    emptyYear: (year) => `${year} has no holidays yet`,
    nothingImported: 'That file added no days. Its year may not be announced yet, or was imported before.',
    dayKind: 'This day is',
    kinds: { ordinary: 'Ordinary day', holiday: 'Holiday', workday: 'Make-up workday' },
    dayExample: 'For example, Spring Festival',
    missing: (calendar, years) =>
      `Guests can already book in ${years}, but the calendar “${calendar}” has no holidays for then. They would be priced as ordinary days.`,
    fix: 'Add them',
  },
);
