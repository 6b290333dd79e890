// The log names each action by its route. This puts it into words.
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { paths } from '../../shared/schema';
import { stockPath } from '../../staff/sales/stocks';
import { byId, catalog } from '../catalog';
import { describeTopup } from '../offers/offerWording';
import { wordFor } from '../words';

type Action = Schemas['StaffAction'];

/** The records that are added, edited, retired and reinstated in the same way: where each is kept and shown. */
const RECORDS = {
  shops: { path: '/shops', list: () => catalog.shops },
  spaces: { path: '/spaces', list: () => catalog.spaces },
  'rate-plans': { path: '/rate-plans', list: () => catalog.plans },
  devices: { path: '/devices', list: () => catalog.devices },
  cabinets: { path: '/cabinets', list: () => catalog.cabinets },
  goods: { path: '/goods', list: () => catalog.goods },
  materials: { path: '/pickups/materials', list: () => catalog.materials },
  staff: { path: '/staff', list: () => catalog.staff },
  'topup-offers': {
    path: '/offers/topups',
    list: () => catalog.topupOffers.map((offer) => ({ id: offer.id, name: describeTopup(offer) })),
  },
  'coupon-offers': { path: '/offers/coupons', list: () => catalog.couponOffers },
  'card-offers': { path: '/offers/cards', list: () => catalog.cardOffers },
  'voucher-deals': { path: '/offers/deals', list: () => catalog.voucherDeals },
  'service-accounts': { path: '/services', list: () => catalog.serviceAccounts },
};

type Resource = keyof typeof RECORDS | 'titles' | 'collectors';
type Change = '' | '/{id}' | '/{id}/retire' | '/{id}/reinstate';
type Changing = { post: object } | { put: object } | { delete: object };
type ChangingRoute = { [Route in keyof paths]: paths[Route] extends Changing ? Route : never }[keyof paths];

/** A new route for staff is a type error here until it has words. */
type OtherRoute = Exclude<Extract<ChangingRoute, `/admin/${string}`>, `/admin/${Resource}${Change}`>;

interface Wording {
  records: Record<Resource, string>;
  changes: Record<Change, (record: string) => string>;
  routes: Record<OtherRoute, string> & Record<string, string>;
  unknown: string;
  order: string;
  member: string;
  title: string;
  sale: string;
  collectors: string;
}

const t = defineMessages<Wording>(
  {
    records: {
      shops: '门店',
      spaces: '空间',
      'rate-plans': '计费方案',
      devices: '设备',
      cabinets: '书柜',
      titles: '书目',
      goods: '商品',
      materials: '回收品类',
      collectors: '回收员',
      staff: '员工账号',
      'topup-offers': '充值优惠',
      'coupon-offers': '优惠券',
      'card-offers': '时长卡',
      'voucher-deals': '团购',
      'service-accounts': '服务账号',
    },
    changes: {
      '': (record) => `添加了${record}`,
      '/{id}': (record) => `修改了${record}`,
      '/{id}/retire': (record) => `停用了${record}`,
      '/{id}/reinstate': (record) => `恢复了${record}`,
    },
    routes: {
      '/auth/staff-tokens': '登录',
      '/auth/owner': '设置了店主账号',
      '/auth/sign-out': '退出登录',
      '/admin/me/password': '修改了自己的密码',
      '/admin/me/totp': '开始设置两步验证',
      '/admin/me/totp/confirm': '开启了两步验证',
      '/admin/me/totp/remove': '关闭了两步验证',
      '/admin/tokens/{id}': '撤销了一个登录或令牌',
      '/admin/settings/general': '修改了通用设置',
      '/admin/settings/bookings': '修改了预订设置',
      '/admin/settings/devices': '修改了设备设置',
      '/admin/settings/wallet': '修改了余额设置',
      '/admin/shops/{id}/house-rules': '修改了店内规则',
      '/admin/shops/{id}/copy': '复制了门店',
      '/admin/calendars': '添加了节假日日历',
      '/admin/calendars/{id}/days/{date}': '修改了节假日',
      '/admin/calendars/{id}/import': '导入了一年的节假日',
      '/admin/rate-plans/preview': '试算了价格',
      '/admin/rate-plans/replay': '用草稿方案重算了历史预订',
      '/admin/devices/{id}/secret': '重新生成了设备密码',
      '/admin/spaces/{id}/open': '远程开门',
      '/admin/spaces/{id}/power': '手动控制了电源',
      '/admin/blocks': '锁定了时段',
      '/admin/blocks/{id}/lift': '解除了时段锁定',
      '/admin/bookings': '代客预订',
      '/admin/orders/{id}/move': '调换了预订',
      '/admin/orders/{id}/extend': '为预订续时',
      '/admin/orders/{id}/finish': '结束了一次使用',
      '/admin/orders/{id}/admit': '确认了顾客已进场',
      '/admin/orders/{id}/damage': '收取了损坏赔偿',
      '/admin/orders/{id}/waive': '减免了欠款',
      '/admin/orders/{id}/refund': '为订单退款',
      '/admin/refund-requests/{id}/approve': '同意了退款申请',
      '/admin/refund-requests/{id}/reject': '拒绝了退款申请',
      '/admin/refunds/{id}/retry': '重试了退款',
      '/admin/refunds/{id}/confirm': '确认已线下退款',
      '/admin/withdrawals/{id}/approve': '同意了充值退款',
      '/admin/withdrawals/{id}/reject': '拒绝了充值退款',
      '/admin/members/{id}/ban': '拉黑了会员',
      '/admin/members/{id}/unban': '解除了拉黑',
      '/admin/members/{id}/coupons': '给会员送了优惠券',
      '/admin/members/{id}/wallet-adjustments': '调整了会员余额',
      '/admin/members/{id}/tokens': '让会员退出了登录',
      '/admin/alerts/{id}/resolve': '处理了告警',
      '/admin/cleaning-tasks': '安排了保洁',
      '/admin/cleaning-tasks/{id}/claim': '接了保洁任务',
      '/admin/cleaning-tasks/{id}/release': '退回了保洁任务',
      '/admin/cleaning-tasks/{id}/open': '开门保洁',
      '/admin/cleaning-tasks/{id}/finish': '完成了保洁',
      '/admin/cleaning-tasks/{id}/accept': '通过了保洁验收',
      '/admin/cleaning-tasks/{id}/reject': '要求重新保洁',
      '/admin/cleaning-tasks/{id}/cancel': '取消了保洁任务',
      '/admin/settings/lending': '修改了借阅设置',
      '/admin/cabinets/{id}/keypad-key': '生成了书柜的键盘链接',
      '/admin/cabinets/{id}/stocktakes': '盘点了格口',
      '/admin/cabinets/{id}/sweep': '检查了书柜的所有格口',
      '/admin/cells/{id}/open': '打开了格口',
      '/admin/cells/{id}/service': '暂停或恢复了格口',
      '/admin/copies': '上架了图书',
      '/admin/copies/{id}': '修改了图书的标签',
      '/admin/copies/{id}/shelve': '把图书放回了书柜',
      '/admin/copies/{id}/remove': '下架或注销了图书',
      '/admin/copies/{id}/approve': '通过了共享图书',
      '/admin/copies/{id}/reject': '拒绝了共享图书',
      '/admin/orders/{id}/findings': '登记了借阅的核实结果',
      '/admin/loan-disputes/{id}/approve': '支持了申诉',
      '/admin/loan-disputes/{id}/reject': '驳回了申诉',
      '/admin/members/{id}/credit-adjustments': '调整了会员的信用分',
      '/admin/settings/sales': '修改了商品设置',
      '/admin/stocks': '在门店上架了商品',
      '/admin/stocks/{id}': '修改了商品的销售设置',
      '/admin/stocks/{id}/restock': '为商品补货',
      '/admin/stocks/{id}/correct': '修正了库存',
      '/admin/stocks/{id}/retire': '下架了商品',
      '/admin/stocks/{id}/reinstate': '重新上架了商品',
      '/admin/sales': '创建了抢购',
      '/admin/sales/{id}/stock': '调整了抢购数量',
      '/admin/sales/{id}/stop': '停止了抢购',
      '/admin/orders/{id}/fulfil': '交付了商品',
      '/admin/settings/pickups': '修改了上门回收设置',
      '/admin/settings/maps': '修改了地图设置',
      '/admin/routing': '修改了路程服务',
      '/admin/shops/{id}/pickup-terms': '修改了门店的回收规则',
      '/admin/orders/{id}/assign': '指派了回收员',
      '/admin/orders/{id}/call-off': '取消了回收',
      '/admin/orders/{id}/approve-payout': '同意了回收款',
      '/admin/orders/{id}/refuse-payout': '拒付了回收款',
      '/admin/transfers/{id}/approve': '同意了提现',
      '/admin/transfers/{id}/reject': '拒绝了提现',
      '/admin/transfers/{id}/confirm': '确认提现已线下付款',
      '/admin/tokens': '创建了访问令牌',
      '/admin/settings/brand': '修改了品牌设置',
      '/admin/service-accounts/{id}/test': '测试了服务账号',
      '/admin/deliveries/{id}/retry': '重新发送了消息',
      '/admin/bills': '下载并核对了账单',
      '/admin/bill-files': '上传并核对了账单',
      '/admin/discrepancies/{id}/resolve': '处理了对账差异',
      '/admin/orders/{id}/vouchers': '核销了团购券',
      '/admin/alerts/{id}/acknowledge': '认领了告警',
      '/admin/uploads': '上传了照片',
      '/admin/job-kinds/{kind}/pause': '暂停了一类后台任务',
      '/admin/job-kinds/{kind}/resume': '恢复了一类后台任务',
      '/admin/jobs/{id}/retry': '重试了后台任务',
      '/admin/imports/{kind}': '导入了表格',
      '/admin/exports/orders': '导出了订单',
      '/admin/exports/ledger': '导出了账目',
      '/admin/exports/members': '导出了会员',
    },
    unknown: '做了一项修改',
    order: '查看订单',
    member: '查看会员',
    title: '查看书目',
    sale: '查看抢购',
    collectors: '查看回收员',
  },
  {
    records: {
      shops: 'a shop',
      spaces: 'a space',
      'rate-plans': 'a rate plan',
      devices: 'a device',
      cabinets: 'a cabinet',
      titles: 'a title',
      goods: 'goods',
      materials: 'a material',
      collectors: 'a collector',
      staff: 'a staff account',
      'topup-offers': 'a top-up offer',
      'coupon-offers': 'a coupon',
      'card-offers': 'an hour card',
      'voucher-deals': 'a group-buy deal',
      'service-accounts': 'a service account',
    },
    changes: {
      '': (record) => `Added ${record}`,
      '/{id}': (record) => `Edited ${record}`,
      '/{id}/retire': (record) => `Retired ${record}`,
      '/{id}/reinstate': (record) => `Reinstated ${record}`,
    },
    routes: {
      '/auth/staff-tokens': 'Signed in',
      '/auth/owner': 'Set up the owner’s account',
      '/auth/sign-out': 'Signed out',
      '/admin/me/password': 'Changed their own password',
      '/admin/me/totp': 'Began to set up two-step sign-in',
      '/admin/me/totp/confirm': 'Turned on two-step sign-in',
      '/admin/me/totp/remove': 'Turned off two-step sign-in',
      '/admin/tokens/{id}': 'Revoked a sign-in or token',
      '/admin/settings/general': 'Changed the general settings',
      '/admin/settings/bookings': 'Changed the booking settings',
      '/admin/settings/devices': 'Changed the device settings',
      '/admin/settings/wallet': 'Changed the wallet settings',
      '/admin/shops/{id}/house-rules': 'Changed a shop’s house rules',
      '/admin/shops/{id}/copy': 'Copied a shop',
      '/admin/calendars': 'Added a holiday calendar',
      '/admin/calendars/{id}/days/{date}': 'Changed a day in a holiday calendar',
      '/admin/calendars/{id}/import': 'Imported a year of holidays',
      '/admin/rate-plans/preview': 'Tried a price',
      '/admin/rate-plans/replay': 'Replayed bookings under a draft plan',
      '/admin/devices/{id}/secret': 'Made a new password for a device',
      '/admin/spaces/{id}/open': 'Opened a door',
      '/admin/spaces/{id}/power': 'Switched a space’s power',
      '/admin/blocks': 'Blocked time',
      '/admin/blocks/{id}/lift': 'Lifted a block',
      '/admin/bookings': 'Booked for a guest',
      '/admin/orders/{id}/move': 'Moved a booking',
      '/admin/orders/{id}/extend': 'Extended a booking',
      '/admin/orders/{id}/finish': 'Finished a visit',
      '/admin/orders/{id}/admit': 'Let a guest in',
      '/admin/orders/{id}/damage': 'Charged for damage',
      '/admin/orders/{id}/waive': 'Waived what was due',
      '/admin/orders/{id}/refund': 'Refunded an order',
      '/admin/refund-requests/{id}/approve': 'Approved a refund request',
      '/admin/refund-requests/{id}/reject': 'Rejected a refund request',
      '/admin/refunds/{id}/retry': 'Tried a refund again',
      '/admin/refunds/{id}/confirm': 'Confirmed a refund made by hand',
      '/admin/withdrawals/{id}/approve': 'Approved a withdrawal',
      '/admin/withdrawals/{id}/reject': 'Rejected a withdrawal',
      '/admin/members/{id}/ban': 'Banned a member',
      '/admin/members/{id}/unban': 'Lifted a member’s ban',
      '/admin/members/{id}/coupons': 'Gave a member a coupon',
      '/admin/members/{id}/wallet-adjustments': 'Adjusted a member’s wallet',
      '/admin/members/{id}/tokens': 'Signed a member out',
      '/admin/alerts/{id}/resolve': 'Resolved an alert',
      '/admin/cleaning-tasks': 'Sent a cleaner',
      '/admin/cleaning-tasks/{id}/claim': 'Took a cleaning task',
      '/admin/cleaning-tasks/{id}/release': 'Gave back a cleaning task',
      '/admin/cleaning-tasks/{id}/open': 'Opened a door to clean',
      '/admin/cleaning-tasks/{id}/finish': 'Finished a cleaning',
      '/admin/cleaning-tasks/{id}/accept': 'Accepted a cleaning',
      '/admin/cleaning-tasks/{id}/reject': 'Rejected a cleaning',
      '/admin/cleaning-tasks/{id}/cancel': 'Cancelled a cleaning task',
      '/admin/settings/lending': 'Changed the lending settings',
      '/admin/cabinets/{id}/keypad-key': 'Made a keypad link for a cabinet',
      '/admin/cabinets/{id}/stocktakes': 'Counted cells',
      '/admin/cabinets/{id}/sweep': 'Checked every cell of a cabinet',
      '/admin/cells/{id}/open': 'Opened a cell',
      '/admin/cells/{id}/service': 'Took a cell out of service, or put it back',
      '/admin/copies': 'Stocked a book',
      '/admin/copies/{id}': 'Changed a book’s tag',
      '/admin/copies/{id}/shelve': 'Shelved a book',
      '/admin/copies/{id}/remove': 'Removed or wrote off a book',
      '/admin/copies/{id}/approve': 'Approved a shared book',
      '/admin/copies/{id}/reject': 'Rejected a shared book',
      '/admin/orders/{id}/findings': 'Recorded a finding about a loan',
      '/admin/loan-disputes/{id}/approve': 'Upheld a dispute',
      '/admin/loan-disputes/{id}/reject': 'Rejected a dispute',
      '/admin/members/{id}/credit-adjustments': 'Adjusted a member’s credit',
      '/admin/settings/sales': 'Changed the sales settings',
      '/admin/stocks': 'Started selling goods in a shop',
      '/admin/stocks/{id}': 'Changed how goods are sold',
      '/admin/stocks/{id}/restock': 'Restocked goods',
      '/admin/stocks/{id}/correct': 'Corrected a stock count',
      '/admin/stocks/{id}/retire': 'Took goods off the shelf',
      '/admin/stocks/{id}/reinstate': 'Put goods back on the shelf',
      '/admin/sales': 'Created a flash sale',
      '/admin/sales/{id}/stock': 'Changed a flash sale’s stock',
      '/admin/sales/{id}/stop': 'Stopped a flash sale',
      '/admin/orders/{id}/fulfil': 'Handed over a purchase',
      '/admin/settings/pickups': 'Changed the pickup settings',
      '/admin/settings/maps': 'Changed the map settings',
      '/admin/routing': 'Changed the routing service',
      '/admin/shops/{id}/pickup-terms': 'Changed a shop’s pickup terms',
      '/admin/orders/{id}/assign': 'Assigned a pickup',
      '/admin/orders/{id}/call-off': 'Called off a pickup',
      '/admin/orders/{id}/approve-payout': 'Approved a payout',
      '/admin/orders/{id}/refuse-payout': 'Refused a payout',
      '/admin/transfers/{id}/approve': 'Approved a transfer',
      '/admin/transfers/{id}/reject': 'Rejected a transfer',
      '/admin/transfers/{id}/confirm': 'Confirmed a transfer handed over',
      '/admin/tokens': 'Made an API token',
      '/admin/settings/brand': 'Changed the brand settings',
      '/admin/service-accounts/{id}/test': 'Tested a service account',
      '/admin/deliveries/{id}/retry': 'Sent a message again',
      '/admin/bills': 'Fetched and checked a bill',
      '/admin/bill-files': 'Uploaded and checked a bill',
      '/admin/discrepancies/{id}/resolve': 'Resolved a discrepancy',
      '/admin/orders/{id}/vouchers': 'Redeemed a voucher',
      '/admin/alerts/{id}/acknowledge': 'Acknowledged an alert',
      '/admin/uploads': 'Uploaded a photo',
      '/admin/job-kinds/{kind}/pause': 'Paused a kind of job',
      '/admin/job-kinds/{kind}/resume': 'Resumed a kind of job',
      '/admin/jobs/{id}/retry': 'Ran a failed job again',
      '/admin/imports/{kind}': 'Imported a file',
      '/admin/exports/orders': 'Exported orders',
      '/admin/exports/ledger': 'Exported the ledger',
      '/admin/exports/members': 'Exported members',
    },
    unknown: 'Made a change',
    order: 'See the order',
    member: 'See the member',
    title: 'See the title',
    sale: 'See the sale',
    collectors: 'See the collectors',
  },
);

function partsOf(route: string): { resource: string; change: string } {
  const [, resource = '', change = ''] = /^\/admin\/([^/]+)(.*)/.exec(route) ?? [];
  return { resource, change };
}

export function describeAction({ route }: Action): string {
  const { resource, change } = partsOf(route);
  const record = wordFor<string | undefined>(t.records, resource, undefined);
  const phrase = wordFor<Wording['changes'][Change] | undefined>(t.changes, change, undefined);
  return record && phrase ? phrase(record) : wordFor(t.routes, route, t.unknown);
}

/** What the action was done to, if that has a page. */
export function subjectOf({ route, subject_id: id }: Action): { name: string; to: string } | undefined {
  const { resource } = partsOf(route);
  if (!id) return undefined;
  if (resource === 'orders' || resource === 'bookings') return { name: t.order, to: `/orders/${id}` };
  if (resource === 'members') return { name: t.member, to: `/members/${id}` };
  if (resource === 'titles') return { name: t.title, to: `/titles/${id}` };
  if (resource === 'sales') return { name: t.sale, to: `/sales/${id}` };
  if (resource === 'collectors') return { name: t.collectors, to: '/pickups/collectors' };
  const stock = resource === 'stocks' && byId(catalog.stocks, id);
  if (stock) return { name: stock.name, to: stockPath(id) };
  const kind = wordFor<(typeof RECORDS)[keyof typeof RECORDS] | undefined>(RECORDS, resource, undefined);
  const record = kind && byId<{ id: string; name: string }>(kind.list(), id);
  return record && { name: record.name, to: `${kind.path}/${id}` };
}
