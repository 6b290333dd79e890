// The journals of cells and copies, put into words.
import { wordFor } from '../../admin/words';
import { api, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatDateTime } from '../../shared/time';
import { usePages } from '../../shared/usePages';
import { dotted } from '../action';
import type { Step } from '../JournalSteps.vue';
import { describeActor, noteOf } from '../orders/journalWording';
import { useCurrent } from '../useCurrent';

const PAGE_SIZE = 8;

const t = defineMessages(
  {
    other: '有更新',
    cells: {
      created: '添加了格口',
      fill: '放入了一本书',
      empty: '书离开了格口',
      reserve: '为会员保留',
      release: '不再保留',
      maintain: '暂停使用，等待维修',
      disable: '长期停用',
      restore: '恢复使用',
      unlocked: '开锁',
      counted: '核对了里面的书',
      doubted: '门没关或与记录不符，暂不分配',
      trusted: '与记录一致，可以分配',
    },
    purposes: { pickup: '取书', return: '还书', drop_off: '放入共享图书', take_back: '书主取回', staff: '店员操作' },
    copies: {
      created: '登记了这一册',
      shelve: '放进了格口',
      lend: '被借走',
      miss: '记为下落不明',
      lose: '被借阅人遗失或损坏',
      remove: '下架',
      tagged: '修改了标签',
      in_review: '等待审核',
      listed: '通过审核，可以外借',
      rejected: '没有通过审核',
      recalled: '书主要求取回',
    },
  },
  {
    other: 'Updated',
    cells: {
      created: 'The cell was added',
      fill: 'A book went in',
      empty: 'Its book went out',
      reserve: 'Kept for a member',
      release: 'No longer kept',
      maintain: 'Taken out of service for a repair',
      disable: 'Taken out of service for good',
      restore: 'Put back in service',
      unlocked: 'Unlocked',
      counted: 'Counted',
      doubted: 'Open or not as recorded, so not offered',
      trusted: 'As recorded, and offered again',
    },
    purposes: {
      pickup: 'for a pickup',
      return: 'for a return',
      drop_off: 'for a shared book',
      take_back: 'for the book’s owner',
      staff: 'for staff',
    },
    copies: {
      created: 'The copy was added',
      shelve: 'Put into a cell',
      lend: 'Lent',
      miss: 'Went missing',
      lose: 'Lost or damaged by its borrower',
      remove: 'Removed',
      tagged: 'Its tag was changed',
      in_review: 'Sent for review',
      listed: 'Approved for lending',
      rejected: 'Not accepted',
      recalled: 'Recalled by its owner',
    },
  },
);

type Subject = 'cells' | 'copies';

export function stockSteps(subject: Subject, entries: Schemas['JournalEntry'][], zone: string): Step[] {
  const oldestFirst = [...entries].reverse();
  return entries.map((entry) => ({
    what: dotted(wordFor(t[subject], entry.event, t.other), wordFor(t.purposes, entry.reason ?? '', '')),
    note: noteOf(entry, oldestFirst),
    circumstances: [dotted(formatDateTime(entry.at, zone), describeActor(entry))],
  }));
}

/** The newest first. */
export function useStockJournal(subject: Subject, id: string) {
  const page = (cursor?: string) =>
    unwrap(
      api.GET(`/admin/${subject}/{id}/journal`, { params: { path: { id }, query: { cursor, limit: PAGE_SIZE } } }),
    );
  return useCurrent('board', usePages(page));
}
