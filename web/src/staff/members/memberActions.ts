import { ref } from 'vue';
import { catalog } from '../../admin/catalog';
import { lends } from '../../admin/lines';
import { inService } from '../../admin/lists';
import { formatPhone } from '../../admin/orders/orderWording';
import { can, me } from '../../admin/session';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { describeBenefit } from '../../shared/offerWording';
import { dotted, present, type Action, type FormAction } from '../action';
import { adjustCredit } from '../lending/credit';
import type { Member } from '../records';
import { t as wording } from './memberWording';

const t = defineMessages(
  {
    ban: {
      label: '拉黑',
      effect: '拉黑后不能再下单。余额和已有的订单不受影响。',
      done: '已拉黑',
      reasons: ['损坏物品', '多次欠费', '违反店规'],
    },
    unban: { label: '解除拉黑', effect: '这位会员又可以下单了。', done: '已解除拉黑', reasons: ['已赔偿', '误操作'] },
    give: {
      label: '送优惠券',
      effect: '优惠券会直接放进这位会员的账户。',
      done: '优惠券已送出',
      reasons: ['补偿', '老顾客回馈'],
    },
    trust: { label: '设为信任', done: '已设为信任，可免夜间审核' },
    distrust: { label: '取消信任', done: '已取消信任' },
    signOut: { label: '强制退出登录', done: '已在所有设备上退出' },
    coupon: '优惠券',
    noOffers: '还没有可送的优惠券，请店主先创建一种。',
    adjust: {
      label: '调整余额',
      effect: '会员能在余额明细里看到这笔调整。',
      done: '余额已调整',
      reasons: ['线下充值', '补偿', '更正错误'],
    },
    direction: '方式',
    directions: { add: '增加', remove: '扣减' },
    after: (amount: string) => `调整后余额 ${amount}`,
  },
  {
    ban: {
      label: 'Ban',
      effect: 'They can no longer place orders. Their balance and the orders they have stay as they are.',
      done: 'The member is banned',
      reasons: ['Caused damage', 'Keeps leaving bills unpaid', 'Broke the house rules'],
    },
    unban: {
      label: 'Lift the ban',
      effect: 'They can place orders again.',
      done: 'The ban is lifted',
      reasons: ['They made it good', 'Banned by mistake'],
    },
    give: {
      label: 'Give a coupon',
      effect: 'It goes straight into the member’s account.',
      done: 'The coupon has been given',
      reasons: ['To make up for a bad visit', 'A regular guest'],
    },
    trust: { label: 'Trust', done: 'Trusted, so they can skip the night review' },
    distrust: { label: 'Stop trusting', done: 'No longer trusted' },
    signOut: { label: 'Sign out everywhere', done: 'Signed out on every device' },
    coupon: 'Coupon',
    noOffers: 'There is no coupon to give yet. The owner has to create one first.',
    adjust: {
      label: 'Adjust the wallet',
      effect: 'The member sees the adjustment in their statement.',
      done: 'The wallet was adjusted',
      reasons: ['Topped up in person', 'To make up for a bad visit', 'To correct a mistake'],
    },
    direction: 'Change',
    directions: { add: 'Add', remove: 'Take off' },
    after: (amount) => `The balance will be ${amount}`,
  },
);

function changeBan({ id, banned }: Member): FormAction {
  const verb = banned ? 'unban' : 'ban';
  return {
    ...t[verb],
    form: () => ({
      send: (reason) => unwrap(api.POST(`/admin/members/{id}/${verb}`, { ...at(id), body: { reason } })),
    }),
  };
}

function giveCoupon({ id }: Member): FormAction {
  return {
    ...t.give,
    form() {
      const options = inService(catalog.couponOffers).map((offer) => ({
        value: offer.id,
        label: dotted(offer.name, describeBenefit(offer.benefit).value),
      }));
      const offerId = ref(options[0]?.value ?? '');
      return {
        fields: () => [{ kind: 'select', label: t.coupon, model: offerId, field: 'offer_id', options, required: true }],
        summary: () => (options.length === 0 ? t.noOffers : undefined),
        send: (reason) =>
          unwrap(api.POST('/admin/members/{id}/coupons', { ...at(id), body: { offer_id: offerId.value, reason } })),
      };
    },
  };
}

function adjustWallet({ id, balance }: Member): FormAction {
  return {
    ...t.adjust,
    form() {
      const direction = ref<keyof typeof t.directions>('add');
      const cash = ref<number>();
      const bonus = ref<number>();
      return {
        fields: () => [
          { kind: 'choice', label: t.direction, model: direction, options: optionsOf(t.directions) },
          { kind: 'money', label: wording.cash, model: cash, field: 'cash', required: !bonus.value, half: true },
          { kind: 'money', label: wording.bonus, model: bonus, field: 'bonus', half: true },
        ],
        summary() {
          const change = ((cash.value ?? 0) + (bonus.value ?? 0)) * (direction.value === 'add' ? 1 : -1);
          return change && balance + change >= 0 ? t.after(formatMoney(balance + change)) : undefined;
        },
        send(reason) {
          const body = { direction: direction.value, cash: cash.value, bonus: bonus.value, reason };
          return unwrap(api.POST('/admin/members/{id}/wallet-adjustments', { ...at(id), body }));
        },
      };
    },
  };
}

/** What the signed-in role can do with a member. */
export function memberActions(member: Member): Action[] {
  const subject = dotted(member.name, formatPhone(member.phone));
  const signOut = () => unwrap(api.DELETE('/admin/members/{id}/tokens', at(member.id)));
  const trust = member.trusted ? 'distrust' : 'trust';
  const changeTrust = () => unwrap(api.POST(`/admin/members/{id}/${trust}`, at(member.id)));
  const isReviewed = member.trusted || catalog.shops.some((shop) => shop.night_review);
  // A deleted account has no phone.
  if (!member.phone) return [];
  return present<Action>([
    can('operate') && giveCoupon(member),
    can('account') && !me.value?.shop_ids && adjustWallet(member),
    can('operate') && lends() && adjustCredit(member),
    can('operate') && isReviewed && { ...t[trust], run: changeTrust },
    can('operate') && changeBan(member),
    can('operate') && { ...t.signOut, run: signOut },
  ]).map((action) => ({ ...action, subject }));
}
