import { defineMessages, plural } from '../../shared/i18n';

export const t = defineMessages(
  {
    title: '盘点',
    progress: (done: number, all: number) => `已看 ${done} / ${all} 格`,
    open: '打开这个格口',
    opened: '格口已打开。看完请关好门。',
    skip: '跳过这一格',
    allSeen: '都看完了',
    noDifference: '和记录完全一致。',
    differences: (count: number) => `有 ${count} 格和记录不一致，保存后记录会随之更正。`,
    save: '保存盘点结果',
    savePart: (count: number) => `先保存已看的 ${count} 格`,
    saved: '盘点结果已保存',
    changed: '有格口在你看过之后被借还过，请再看一次。',
    marks: { waiting: '未看', same: '一致', different: '不一致' },
  },
  {
    title: 'Stocktake',
    progress: (done, all) => `${done} of ${all} cells seen`,
    open: 'Open this cell',
    opened: 'The cell is open. Shut it when you have looked.',
    skip: 'Skip this cell',
    allSeen: 'That was the last cell',
    noDifference: 'Everything is as recorded.',
    differences: (count) =>
      `${plural(count, 'cell differs', 'cells differ')} from the records, which follow once you save.`,
    save: 'Save the stocktake',
    savePart: (count) => `Save the ${plural(count, 'cell')} seen so far`,
    saved: 'The stocktake is saved',
    changed: 'A cell has been used since you looked. Please look at it again.',
    marks: { waiting: 'To see', same: 'Agrees', different: 'Differs' },
  },
);
