import type { Schemas } from '../shared/api';
import { defineMessages, plural } from '../shared/i18n';

export const t = defineMessages(
  {
    sensing: { tag: '能识别图书标签', presence: '能感应有没有书', door: '只知道门开没开' },
    hint: '在手机上借书或还书，格口就会打开。也可以点任意格口，用钥匙开。',
    cell: (cell: number) => `${cell} 号格口`,
    empty: '空',
    isOpen: '门开着',
    openWithKey: '用钥匙打开',
    take: '取出书',
    put: '放入一本书…',
    newBook: '一本新书',
    close: '关门',
    holdsReports: '网络很慢，报告先不发',
    unsent: (count: number) => `（${count} 条未发）`,
    clock: '书柜的时钟',
    clocks: { right: '准确', slow: '慢一小时', never_set: '停在 1970 年' } satisfies Record<
      Schemas['CabinetClock'],
      string
    >,
    keypad: '打开取书键盘',
  },
  {
    sensing: { tag: 'Reads tags', presence: 'Senses a book', door: 'Senses only its doors' },
    hint: 'Borrow or return a book on the phone, and a cell opens. Or pick any cell and use the key.',
    cell: (cell) => `Cell ${cell}`,
    empty: 'Empty',
    isOpen: 'Door open',
    openWithKey: 'Open with the key',
    take: 'Take the book',
    put: 'Put in a book…',
    newBook: 'A new book',
    close: 'Close the door',
    holdsReports: 'Delay its reports',
    unsent: (count) => ` (${plural(count, 'report')} waiting)`,
    clock: 'Its clock',
    clocks: { right: 'Right', slow: 'An hour slow', never_set: 'At 1970' },
    keypad: 'Open its keypad',
  },
);
