import { defineMessages, plural } from '../../shared/i18n';

export const t = defineMessages(
  {
    intro: '门店的码贴在大门口，其他的码贴在房门、桌子或书柜上。用 A4 纸打印，沿虚线裁开。',
    size: '大小',
    sizes: {
      poster: { label: '海报', about: '每页 1 张，贴大门' },
      card: { label: '门牌', about: '每页 4 张，贴房门或放桌上' },
      sticker: { label: '小贴纸', about: '每页 9 张，贴座位' },
    },
    which: '打印哪些',
    entrance: '门店大门',
    print: (sheets: number) => `打印 ${sheets} 页`,
    nothing: '请至少选一个要打印的码',
    calls: { shops: '扫码看空位、预订', spaces: '扫码下单，即可使用', cabinets: '扫码借书、还书' },
    cabinetSteps: ['扫码', '选书', '开柜取书'],
    steps: ['扫码', '选时间并付款', '凭手机入场'],
    phone: (phone: string) => `遇到问题请拨 ${phone}`,
  },
  {
    intro: 'The shop’s code goes on the entrance, and the others on their door, table or cabinet. Print on A4 and cut.',
    size: 'Size',
    sizes: {
      poster: { label: 'Poster', about: 'One to a sheet, for the entrance' },
      card: { label: 'Card', about: 'Four to a sheet, for doors and tables' },
      sticker: { label: 'Sticker', about: 'Nine to a sheet, for seats' },
    },
    which: 'What to print',
    entrance: 'The shop’s entrance',
    print: (sheets) => `Print ${plural(sheets, 'sheet')}`,
    nothing: 'Choose at least one code to print',
    calls: { shops: 'Scan to see what is free', spaces: 'Scan to book', cabinets: 'Scan to borrow or return' },
    cabinetSteps: ['Scan', 'Choose a book', 'Take it'],
    steps: ['Scan', 'Choose and pay', 'Let yourself in'],
    phone: (phone) => `Need help? Call ${phone}`,
  },
);
