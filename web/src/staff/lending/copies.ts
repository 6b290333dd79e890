// A copy, put into words.
import { formatPhone } from '../../admin/orders/orderWording';
import type { Status, Tone } from '../../admin/ui/tone';
import { defineMessages } from '../../shared/i18n';
import { cellName } from '../../shared/lendingWording';
import { dotted } from '../action';
import type { Copy } from '../records';

const t = defineMessages(
  {
    states: {
      arriving: '正在放入',
      shelved: '在柜',
      on_loan: '已借出',
      missing: '下落不明',
      lost: '借阅人遗失或损坏',
      removed: '已下架',
    } satisfies Record<Copy['state'], string>,
    tag: (tag: string) => `标签 ${tag}`,
    sharedBy: (owner: string) => `${owner} 共享`,
  },
  {
    states: {
      arriving: 'Being put in',
      shelved: 'In a cabinet',
      on_loan: 'On loan',
      missing: 'Missing',
      lost: 'Lost or damaged',
      removed: 'Removed',
    },
    tag: (tag) => `Tag ${tag}`,
    sharedBy: (owner) => `Shared by ${owner}`,
  },
);

const TONES: Record<Copy['state'], Tone> = {
  arriving: 'coming',
  shelved: 'good',
  on_loan: 'coming',
  missing: 'bad',
  lost: 'warning',
  removed: 'quiet',
};

export const copyStatus = (state: Copy['state']): Status => ({ label: t.states[state], tone: TONES[state] });

/** "East gate · Cell 3", for a copy or a loan. Empty if it has no cabinet. */
export function describePlace({ cabinet_name, cell }: Pick<Copy, 'cabinet_name' | 'cell'>): string {
  return dotted(cabinet_name, cell && cellName(cell));
}

/** What tells a copy from the others of its title. */
export function describeMarks({ tag, owner_name, owner_phone }: Copy): string {
  const owner = owner_name ?? owner_phone;
  return dotted(tag && t.tag(tag), owner && t.sharedBy(formatPhone(owner)));
}
