import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { present } from '../../staff/action';
import type { Status } from '../ui/tone';
import { words } from '../words';

export const t = defineMessages(
  {
    search: '搜索书名、作者或 ISBN',
    add: '添加书目',
    empty: '还没有书目',
    emptyHint: '所有门店共用一份书目。可以在这里添加、用表格导入，或在上架图书时顺手新建。',
    noMatch: '没有找到这本书',
    title: '书名',
    author: '作者',
    isbnHint: '印在封底的条形码上方。没有可以不填。',
    lookUp: '按 ISBN 查询',
    filledIn: '已填入查到的书名和作者，请核对。',
    notKnown: '没有查到这本书，请手动填写。',
    alreadyThere: (title: string) => `书目里已经有《${title}》了`,
    price: '定价',
    priceHint: '遗失或损坏按定价赔偿，逾期费也以它为上限。',
    cover: '封面',
    chooseCover: '上传封面',
    proposed: '会员提交',
    available: '可借',
    availableOf: (available: number, copies: number) => `${available} / ${copies} 册`,
    waiting: '排队',
    people: (count: number) => `${count} 人`,
    copies: '每一册在哪里',
    noCopies: '还没有上架',
    noCopiesHint: '打开一个书柜，点“上架图书”。',
    copyHistory: '这一册的记录',
    openLoans: '未结束的借阅',
    retirementEffect: '停用后会员搜不到、也不能再借这本书。已有的预约和借阅不受影响。可以随时恢复。',
  },
  {
    search: 'Title, author or ISBN',
    add: 'Add a title',
    empty: 'No titles yet',
    emptyHint: 'All shops share one catalogue. Add titles here, import them, or add each as you stock it.',
    noMatch: 'No title matches',
    title: 'Title',
    author: 'Author',
    isbnHint: 'Above the bar code on the back cover. A title needs none.',
    lookUp: 'Look it up',
    filledIn: 'The title and author have been filled in. Please check them.',
    notKnown: 'Nothing is known of this book, so please type its details.',
    alreadyThere: (title) => `“${title}” is already in the catalogue`,
    price: 'Price',
    priceHint: 'What losing or damaging it costs, and the most that a fine can be.',
    cover: 'Cover',
    chooseCover: 'Upload a cover',
    proposed: 'Typed by a member',
    available: 'Available',
    availableOf: (available, copies) => `${available} of ${copies}`,
    waiting: 'In the queue',
    people: (count) => String(count),
    copies: 'Where its copies are',
    noCopies: 'No copies yet',
    noCopiesHint: 'Open a cabinet and choose “Stock a book”.',
    copyHistory: 'This copy’s journal',
    openLoans: 'Open loans',
    retirementEffect:
      'Members can no longer find or borrow a retired title. Reservations and loans already made are honoured. You can reinstate it at any time.',
  },
);

/** Why guests do not see a title. */
export function titleStatuses({ retired, proposed }: Schemas['BookTitle']): Status[] {
  return present<Status>([
    retired && { label: words.retired, tone: 'quiet' },
    proposed && { label: t.proposed, tone: 'warning' },
  ]);
}
