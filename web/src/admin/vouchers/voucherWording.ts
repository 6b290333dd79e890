import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    deals: '团购',
    dealsIntro: '把你在美团、抖音上卖的团购对应到套餐，顾客就能用券码预订或续时。',
    addDeal: '添加团购',
    noDeals: '还没有团购',
    dealExample: '例如：工作日 4 小时畅玩',
    nameHint: '顾客验券时会看到。导入券码时，表格里也填这个名称。',
    platform: '平台',
    platforms: { meituan: '美团', douyin: '抖音', other: '其他平台' } satisfies Record<
      Schemas['VoucherPlatform'],
      string
    >,
    platformId: '平台上的团购 ID',
    platformIdHints: {
      meituan: '美团商家后台里的团购 ID 或套餐 ID。只用导入的券码或员工核销时，可以不填。',
      douyin: '抖音来客“商品管理”里的 SKU ID。只用导入的券码或员工核销时，可以不填。',
    },
    price: '每张券的结算价',
    priceHint: '平台付给你的金额，验券后计入收入。',
    retirement: '这个团购的券不能再使用，已经用掉的不受影响。可以随时恢复。',

    vouchers: '团购券',
    vouchersIntro: '导入的券码，以及顾客和员工验过的券。',
    search: '输入完整的券码',
    import: '导入券码',
    headings: ['券码', '团购', '结算价', '订单', '状态', '时间'],
    states: {
      listed: '未使用',
      consuming: '等待平台确认',
      used: '已使用',
      returning: '正在退回',
      reversed: '已退回平台',
      exchanged: '已换成优惠券',
      refused: '平台已拒绝',
    } satisfies Record<Schemas['VoucherState'], string>,
    none: '还没有团购券',
    noneHint: '顾客用券后会出现在这里。没有接入平台的门店，可以先导入券码。',
    noMatch: '没有符合条件的券',
  },
  {
    deals: 'Group-buy deals',
    dealsIntro:
      'Match each deal that you sell on Meituan or Douyin to a package. Guests then book or extend with its code.',
    addDeal: 'Add a deal',
    noDeals: 'No deals yet',
    dealExample: 'For example, Four weekday hours',
    nameHint: 'Guests see it when they enter a code. A table of codes to import names the deal by it.',
    platform: 'Platform',
    platforms: { meituan: 'Meituan', douyin: 'Douyin', other: 'Another platform' },
    platformId: 'Its ID on the platform',
    platformIdHints: {
      meituan: 'The deal’s ID in Meituan’s merchant console. Imported codes and redemption by staff work without it.',
      douyin: 'The SKU ID under Products in Douyin Laike. Imported codes and redemption by staff work without it.',
    },
    price: 'You are paid',
    priceHint: 'What the platform pays you for each voucher. It counts as revenue once the voucher is used.',
    retirement: 'Its vouchers can no longer be used. Those already used stand. You can reinstate it at any time.',

    vouchers: 'Vouchers',
    vouchersIntro: 'The codes that you imported, and the vouchers that guests and staff have redeemed.',
    search: 'A whole voucher code',
    import: 'Import codes',
    headings: ['Code', 'Deal', 'You are paid', 'Order', 'Status', 'When'],
    states: {
      listed: 'Not used',
      consuming: 'Waiting for the platform',
      used: 'Used',
      returning: 'Being given back',
      reversed: 'Given back',
      exchanged: 'Exchanged for a coupon',
      refused: 'Refused by the platform',
    },
    none: 'No vouchers yet',
    noneHint: 'A voucher appears here when a guest uses it. Without access to the platform, import its codes first.',
    noMatch: 'No vouchers match',
  },
);
