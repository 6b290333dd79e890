// Words that several pages of the console share.
import { defineMessages } from '../shared/i18n';

export const words = defineMessages(
  {
    product: '无人 Wuren',
    console: '管理后台',
    timeline: '房态',
    orders: '订单',
    alerts: '告警',
    shops: '门店',
    spaces: '空间',
    plans: '计费方案',
    devices: '设备',
    holidays: '节假日',
    account: '账号',
    shop: '门店',
    space: '空间',
    plan: '计费方案',
    name: '名称',
    status: '状态',
    time: '时间',
    date: '日期',
    guest: '顾客',
    username: '用户名',
    password: '密码',
    allShops: '全部门店',
    addShop: '添加门店',
    addSpace: '添加空间',
    addPlan: '添加计费方案',
    addDevice: '添加设备',
    retired: '已停用',
    online: '在线',
    offline: '离线',
    save: '保存',
    saved: '已保存',
    cancel: '取消',
    remove: '移除',
    retry: '重试',
    more: '加载更多',
    none: '无',
    minutes: '分钟',
    people: '人',
  },
  {
    product: 'Wuren',
    console: 'Console',
    timeline: 'Timeline',
    orders: 'Orders',
    alerts: 'Alerts',
    shops: 'Shops',
    spaces: 'Spaces',
    plans: 'Rate plans',
    devices: 'Devices',
    holidays: 'Holidays',
    account: 'Account',
    shop: 'Shop',
    space: 'Space',
    plan: 'Rate plan',
    name: 'Name',
    status: 'Status',
    time: 'Time',
    date: 'Date',
    guest: 'Guest',
    username: 'User name',
    password: 'Password',
    allShops: 'All shops',
    addShop: 'Add a shop',
    addSpace: 'Add a space',
    addPlan: 'Add a rate plan',
    addDevice: 'Add a device',
    retired: 'Retired',
    online: 'Online',
    offline: 'Offline',
    save: 'Save',
    saved: 'Saved',
    cancel: 'Cancel',
    remove: 'Remove',
    retry: 'Try again',
    more: 'Show more',
    none: 'None',
    minutes: 'min',
    people: 'people',
  },
);

/** The wording for one of the server's codes, or `fallback` for a code that this console does not know. */
export function wordFor<T>(wording: Partial<Record<string, T>>, code: string, fallback: NoInfer<T>): T {
  return wording[code] ?? fallback;
}

/** Options for a select, from the wording of each code. */
export function optionsOf(wording: Record<string, string>): { value: string; label: string }[] {
  return Object.entries(wording).map(([value, label]) => ({ value, label }));
}

/** Each language in its own words, so that someone who cannot read the current one can find theirs. */
export const LANGUAGE_OPTIONS = optionsOf({ zh: '中文', en: 'English' });
