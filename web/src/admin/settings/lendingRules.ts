// The lending settings: their order on the page, and their words.
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

export type LendingNumber = Exclude<keyof Schemas['LendingRules'], 'own' | 'shared' | 'sharing' | 'isbn_lookup'>;

/** The panel that each number is in, and its unit. A new setting is a type error until it is here. */
export const LENDING_LAYOUT = {
  most_loans: ['borrowing', 'books'],
  hold_minutes: ['borrowing', 'minutes'],
  queue_hold_hours: ['borrowing', 'hours'],
  renewals: ['borrowing', 'times'],
  reminder_hours: ['returning', 'hours'],
  full_cabinet_hours: ['returning', 'hours'],
  lost_after_days: ['returning', 'days'],
  least_credit: ['credit', 'points'],
  no_show_points: ['credit', 'points'],
  late_day_points: ['credit', 'points'],
  most_late_points: ['credit', 'points'],
  loss_points: ['credit', 'points'],
  blocking_points: ['credit', 'points'],
  reward_points: ['credit', 'points'],
  wrong_codes: ['cabinets', 'times'],
  wrong_code_minutes: ['cabinets', 'minutes'],
  keypad_lock_minutes: ['cabinets', 'minutes'],
  report_seconds: ['cabinets', 'seconds'],
  skew_minutes: ['cabinets', 'minutes'],
} as const satisfies Record<LendingNumber, [string, string]>;

export const t = defineMessages(
  {
    terms: { own: '自有图书', shared: '会员共享的图书' },
    termsHints: {
      own: '逾期不足一天按一天算，逾期费不超过书的定价。遗失或损坏按定价赔偿，没有定价时才用这里的金额。',
      shared: '赔偿金收到后会转入书主的余额。',
    },
    loanDays: '借期',
    deposit: '押金',
    dailyFine: '每天逾期费',
    compensation: '无定价时的赔偿',
    sharing: { label: '允许会员共享图书', about: '会员可以把自己的书放进书柜，经你审核后借给别人。' },
    lookup: {
      label: '联网查询 ISBN',
      about: '书目里没有的 ISBN 会发给境外的 Open Library 查询。它收录的中文书很少。',
    },
    panels: { borrowing: '借书', returning: '还书', credit: '信用分', cabinets: '键盘与书柜' },
    numbers: {
      most_loans: { label: '每人最多同时借', about: '已预约还没取的也算在内。' },
      hold_minutes: { label: '预约保留时间', about: '到时还没取书，预约就失效。' },
      queue_hold_hours: { label: '排队到书后保留', about: '书回到书柜后，为排在第一位的会员保留这么久。' },
      renewals: { label: '可续借次数', about: '每次延长一个借期。已逾期或有人排队时不能续借。' },
      reminder_hours: { label: '到期前提醒', about: '应还时间前这么久提醒会员。' },
      full_cabinet_hours: { label: '书柜满了顺延', about: '会员因为书柜已满还不了书时，多给这么久，每笔借阅一次。' },
      lost_after_days: { label: '逾期多久算遗失', about: '到时自动收取赔偿；书还回来会退还。' },
      least_credit: { label: '借书所需信用分', about: '低于这个分数不能借书。满分 100。' },
      no_show_points: { label: '预约不取扣分', about: '因为格口打不开而没取到的不扣。' },
      late_day_points: { label: '每逾期一天扣分', about: '不足一天按一天算。' },
      most_late_points: { label: '逾期最多扣分', about: '每笔借阅因逾期最多扣这么多。' },
      loss_points: { label: '遗失或损坏扣分', about: '遗失的书还回来会恢复。' },
      blocking_points: { label: '恶意占用格口扣分', about: '由店员认定。' },
      reward_points: { label: '守信加分', about: '每次按时还书，以及每一周没有欠款和逾期。' },
      wrong_codes: { label: '取书码可输错次数', about: '达到这个次数就锁定键盘，防止有人乱试。' },
      wrong_code_minutes: { label: '输错次数的统计时长', about: '只计算最近这段时间里输错的。' },
      keypad_lock_minutes: { label: '键盘锁定时间', about: '锁定期间，会员仍可以用手机开柜。' },
      report_seconds: { label: '等待书柜报告', about: '开锁后这么久没有消息，就主动向书柜查询。' },
      skew_minutes: { label: '允许的时间误差', about: '书柜报告的时间相差更多时，员工会收到告警。' },
    },
  },
  {
    terms: { own: 'Your own books', shared: 'Members’ shared books' },
    termsHints: {
      own: 'Each started day is fined, up to the title’s price. A lost or damaged book costs its price, or this compensation if it has none.',
      shared: 'Compensation goes to the owner’s wallet once it has been collected.',
    },
    loanDays: 'Loan period',
    deposit: 'Deposit',
    dailyFine: 'Daily fine',
    compensation: 'Compensation',
    sharing: {
      label: 'Members can share books',
      about: 'They put their own books into a cabinet, and others borrow them once you approve.',
    },
    lookup: {
      label: 'Look ISBNs up online',
      about: 'An ISBN that the catalogue lacks is sent to Open Library, which knows few Chinese books.',
    },
    panels: { borrowing: 'Borrowing', returning: 'Returning', credit: 'Credit', cabinets: 'Keypads and cabinets' },
    numbers: {
      most_loans: { label: 'Loans for each member', about: 'At one time, reservations included.' },
      hold_minutes: { label: 'Time to pick up', about: 'A reservation that is not picked up by then expires.' },
      queue_hold_hours: {
        label: 'Time to pick up after queueing',
        about: 'A copy that comes back is held this long for the first in its queue.',
      },
      renewals: {
        label: 'Renewals',
        about: 'Each adds a loan period, unless the loan is overdue or someone is queueing.',
      },
      reminder_hours: { label: 'Reminder', about: 'Members are reminded this long before the due time.' },
      full_cabinet_hours: {
        label: 'Extra time after a full cabinet',
        about: 'For a member whose return was turned away, once for each loan.',
      },
      lost_after_days: {
        label: 'Overdue before a book is lost',
        about: 'Compensation is then charged, and undone if the book comes back.',
      },
      least_credit: { label: 'Credit needed to borrow', about: 'Full credit is 100.' },
      no_show_points: { label: 'Penalty for not picking up', about: 'Unless the cell failed to open.' },
      late_day_points: { label: 'Penalty for each overdue day', about: 'A started day counts.' },
      most_late_points: { label: 'Most for being overdue', about: 'One late loan costs no more than this.' },
      loss_points: { label: 'Penalty for loss or damage', about: 'It is undone if a lost book comes back.' },
      blocking_points: { label: 'Penalty for blocking a cell', about: 'When staff rule that it was on purpose.' },
      reward_points: {
        label: 'Reward',
        about: 'For a return on time, and for each week with nothing owed or overdue.',
      },
      wrong_codes: { label: 'Wrong codes that lock a keypad', about: 'Stops anyone from guessing a pickup code.' },
      wrong_code_minutes: { label: 'Time in which they count', about: 'Older wrong codes are forgotten.' },
      keypad_lock_minutes: { label: 'Time that a keypad stays locked', about: 'The app still opens cells meanwhile.' },
      report_seconds: {
        label: 'Wait for a report',
        about: 'A cabinet that is silent this long after an unlock is asked.',
      },
      skew_minutes: {
        label: 'Allowed clock error',
        about: 'Staff are alerted when the time on a cabinet’s report is further out.',
      },
    },
  },
);
