// Names for lending's codes that both guests and staff see.
import type { Schemas } from './api';
import { defineMessages } from './i18n';

const t = defineMessages(
  {
    reasons: {
      no_show: '预约后未取书',
      overdue: '逾期',
      loss: '图书遗失或损坏',
      blocking: '恶意占用格口',
      on_time: '按时还书',
      good_week: '一周没有欠款和逾期',
      adjustment: '门店调整',
    } satisfies Record<Schemas['CreditReason'], string>,
    undone: (reason: string) => `撤销：${reason}`,
    lines: { fine: '逾期费', compensation: '赔偿金' },
    problems: { empty: '格口是空的', wrong_book: '不是这本书', damaged: '书有破损' },
    listings: { in_review: '待审核', listed: '可借', rejected: '未通过审核', recalled: '书主要取回' },
    cell: (number: number) => `${number} 号格口`,
  },
  {
    reasons: {
      no_show: 'Reserved and not picked up',
      overdue: 'Overdue',
      loss: 'Book lost or damaged',
      blocking: 'Blocked a cell on purpose',
      on_time: 'Returned on time',
      good_week: 'A week with nothing owed or overdue',
      adjustment: 'Adjusted by the shop',
    },
    undone: (reason) => `Undone: ${reason}`,
    lines: { fine: 'Overdue fine', compensation: 'Compensation' },
    problems: { empty: 'The cell was empty', wrong_book: 'It is another book', damaged: 'The book is damaged' },
    listings: { in_review: 'In review', listed: 'Being lent', rejected: 'Not accepted', recalled: 'Recalled' },
    cell: (number) => `Cell ${number}`,
  },
);

export function creditEntryName({ reason, reversal }: Pick<Schemas['CreditEntry'], 'reason' | 'reversal'>): string {
  return reversal ? t.undone(t.reasons[reason]) : t.reasons[reason];
}

export const loanLineName = (kind: 'fine' | 'compensation'): string => t.lines[kind];
export const pickupProblemName = (problem: Schemas['PickupProblem']): string => t.problems[problem];
export const listingName = (listing: Schemas['CopyListing']): string => t.listings[listing];
export const cellName = (number: number): string => t.cell(number);
