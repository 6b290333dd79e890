import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    lines: { spaces: '包间、球桌、座位', lending: '共享书柜', pickups: '上门回收' },
    numerals: { 3: '三', 4: '四', 5: '五', 8: '八', 9: '九' } as Record<number, string>,
    titles: {
      spaces: (count?: string) => `${count}步开店`,
      lending: (count?: string) => `${count}步开始借书`,
      pickups: (count?: string) => `${count}步开始上门回收`,
    },
    hints: {
      spaces: '按顺序做完，顾客就能扫码预订了。',
      lending: '按顺序做完，顾客就能扫码借书了。',
      pickups: '按顺序做完，顾客就能预约上门回收了。',
    },
    toCabinet: '去上架',
    skip: { device: '暂时不用设备', wechat: '以后再说' },
    steps: {
      shop: ['填写门店信息', '店名、电话和营业时间。'],
      plan: ['定好价格', '最简单的方案只要一个每小时价格。'],
      space: ['添加包间或球桌', '每个可以单独预订的包间、球桌或座位，就是一个空间。'],
      device: ['接上门锁和电源', '顾客用手机开门，进门通电，结束断电。'],
      address: ['填写对外网址', '顾客和支付平台从公网访问你的网址。不清楚的话，请问安装系统的人。'],
      money: ['接入收款', '任选一家，顾客付的钱直接进你的商户账户。以后可以在“服务接入”里添加别家。'],
      codes: ['接入登录验证码', '顾客用短信验证码登录，需要一个阿里云短信账号。'],
      wechat: ['让顾客在微信里付款', '多数顾客用微信扫码。没有公众号或小程序，他们要换到手机浏览器才能用微信支付。'],
      link: ['把二维码交给顾客', '贴在门口，或发到微信群里。'],
      cabinet: ['添加书柜并联网', '有多少格口、能感应到什么。保存后会给出控制器的连接设置。'],
      books: ['把书放进去', '在书柜前用手机工作台最方便；书多的话，也可以用表格导入。'],
      material: ['定好回收价格', '收哪些废品，每公斤付给顾客多少钱。'],
      collector: ['添加回收员', '填上手机号，回收员就能在自己的手机上接单。'],
      card: ['把二维码贴到书柜上', '顾客扫码就能借书、还书。借期和逾期费可以在“设置”里修改。'],
    },
  },
  {
    lines: { spaces: 'Rooms, tables or seats', lending: 'Book cabinets', pickups: 'Doorstep recycling' },
    numerals: { 3: 'three', 4: 'four', 5: 'five', 8: 'eight', 9: 'nine' },
    titles: {
      spaces: (count) => `Open your shop in ${count} steps`,
      lending: (count) => `Start lending in ${count} steps`,
      pickups: (count) => `Start collecting in ${count} steps`,
    },
    hints: {
      spaces: 'When these are done, guests can scan a code and book.',
      lending: 'When these are done, guests can scan a code and borrow.',
      pickups: 'When these are done, households can ask for a pickup.',
    },
    toCabinet: 'Go to the cabinet',
    skip: { device: 'No device for now', wechat: 'Not now' },
    steps: {
      shop: ['Describe your shop', 'Its name, phone number and opening hours.'],
      plan: ['Set your prices', 'The simplest rate plan is one price per hour.'],
      space: ['Add a room or a table', 'Each room, table or seat that can be booked is a space.'],
      device: ['Connect the lock and the power', 'Guests open the door by phone, and the power follows their visit.'],
      address: ['Say where guests reach you', 'Your address on the internet. Whoever installed Wuren knows it.'],
      money: [
        'Take payments',
        'Choose one provider. Guests pay straight into your merchant account. Add others later, under Services.',
      ],
      codes: ['Send sign-in codes', 'Guests sign in with a texted code, for which you need an Aliyun SMS account.'],
      wechat: [
        'Let guests pay inside WeChat',
        'Most scan your code with WeChat. Without an official account or a mini-program, WeChat Pay works only in their browser.',
      ],
      link: ['Give guests the link', 'Put the QR code on the door, or share the link.'],
      cabinet: [
        'Add a cabinet and connect it',
        'Say how many cells it has and what it senses. You then get its connection settings.',
      ],
      books: [
        'Put books in',
        'It is quickest with the phone app at the cabinet. Many books can be imported from a table.',
      ],
      material: ['Say what you buy', 'Each material, and what you pay for a kilogram of it.'],
      collector: ['Enrol a collector', 'With their phone number, they can take pickups on their own phone.'],
      card: [
        'Put the QR code on the cabinet',
        'Guests scan it to borrow and return. The loan period and fines are in Settings.',
      ],
    },
  },
);
