// The settings of pickups: where each is shown, and in what words.
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

export type PickupNumber = Exclude<keyof Schemas['PickupRules'], keyof typeof t.amounts>;

/** The panel that each number is in, and its unit. A new setting is a type error until it is here. */
export const PICKUP_LAYOUT = {
  radius_meters: ['dispatch', 'meters'],
  offers_per_round: ['dispatch', 'people'],
  offer_minutes: ['dispatch', 'minutes'],
  retry_seconds: ['dispatch', 'seconds'],
  position_seconds: ['dispatch', 'seconds'],
  alert_minutes: ['waiting', 'minutes'],
  give_up_minutes: ['waiting', 'minutes'],
  late_minutes: ['waiting', 'minutes'],
  days_ahead: ['booking', 'days'],
  lead_minutes: ['booking', 'minutes'],
  most_open: ['booking', 'pickups'],
  hold_minutes: ['booking', 'minutes'],
  confirm_hours: ['paying', 'hours'],
} as const satisfies Record<PickupNumber, [string, string]>;

export const t = defineMessages(
  {
    panels: { dispatch: '派单', waiting: '没人接单或迟到', booking: '预约', paying: '回收款' },
    amounts: {
      approval_above: { label: '超过多少需要审核', about: '回收款超过这个金额，要等员工同意后才付给顾客。' },
      daily_household_limit: {
        label: '每位顾客每天免审核的额度',
        about: '一位顾客 24 小时内的回收款累计超过这个金额，之后的每一笔都要审核。',
      },
      daily_collector_limit: {
        label: '每位回收员每天免审核的额度',
        about: '一位回收员 24 小时内称重的金额累计超过这个数，之后的每一笔都要审核。',
      },
    },
    numbers: {
      radius_meters: { label: '派单范围', about: '只派给离顾客这么近的回收员，按直线距离算。' },
      offers_per_round: { label: '每轮派给几个人', about: '同时派给最近的这几位回收员，谁先接就归谁。' },
      offer_minutes: { label: '每轮等多久', about: '到时还没人接，就派给下一批回收员。' },
      retry_seconds: { label: '附近没人时多久再找', about: '范围内没有可派的回收员，就隔这么久再找一次。' },
      position_seconds: { label: '多久没有位置算下班', about: '回收员的手机这么久没有上报位置，就不再给他派单。' },
      alert_minutes: { label: '多久没人接就告警', about: '员工会收到告警，可以手动指派。' },
      give_up_minutes: { label: '多久没人接就取消', about: '回收单自动取消，通知顾客，并退回上门费。' },
      late_minutes: { label: '多久没称重算迟到', about: '从接单或预约时段结束算起，到时员工会收到告警。' },
      days_ahead: { label: '最远可预约', about: '顾客最多能约这么多天以后的时段。0 表示只能约当天。' },
      lead_minutes: { label: '提前多久派单', about: '预约的回收单，在时段开始前这么久开始找回收员。' },
      most_open: { label: '每人最多未完成的回收单', about: '防止有人大量下单，占用回收员和时段。' },
      hold_minutes: { label: '上门费的付款时间', about: '到时还没付大件上门费，回收单就失效。' },
      confirm_hours: { label: '多久没回应算确认', about: '称重后顾客一直没有确认或提出异议，就按称重单付款。' },
    },
  },
  {
    panels: { dispatch: 'Finding a collector', waiting: 'When nobody comes', booking: 'Booking', paying: 'Payouts' },
    amounts: {
      approval_above: { label: 'Approval needed above', about: 'A larger payout waits until staff approve it.' },
      daily_household_limit: {
        label: 'Daily limit for a household',
        about: 'A payout that takes one household past this within 24 hours also waits for approval.',
      },
      daily_collector_limit: {
        label: 'Daily limit for a collector',
        about: 'So does one that takes what a collector has weighed within 24 hours past this.',
      },
    },
    numbers: {
      radius_meters: {
        label: 'Search radius',
        about: 'Only collectors this near the household are offered a pickup, in a straight line.',
      },
      offers_per_round: {
        label: 'Offers in each round',
        about: 'This many of the nearest collectors are asked at once. The first to accept has it.',
      },
      offer_minutes: { label: 'Time to accept', about: 'The offers then lapse, and the next collectors are asked.' },
      retry_seconds: { label: 'Wait before looking again', about: 'After a search that found nobody to ask.' },
      position_seconds: {
        label: 'Silence before a collector is off duty',
        about: 'A collector whose phone has sent no position for this long is offered nothing.',
      },
      alert_minutes: { label: 'Untaken before staff are alerted', about: 'So that you can assign it by hand.' },
      give_up_minutes: {
        label: 'Untaken before it is cancelled',
        about: 'The household is told, and any call-out fee goes back.',
      },
      late_minutes: {
        label: 'Unweighed before a collector is late',
        about: 'Counted from accepting, or from the end of the window. Staff then get an alert.',
      },
      days_ahead: { label: 'How far ahead windows can be booked', about: '0 means today only.' },
      lead_minutes: {
        label: 'Head start for a window',
        about: 'The search for a collector begins this long before a booked window.',
      },
      most_open: {
        label: 'Open pickups for each household',
        about: 'Stops one person from tying up collectors and windows.',
      },
      hold_minutes: { label: 'Time to pay a call-out fee', about: 'If it is still unpaid, the pickup expires.' },
      confirm_hours: {
        label: 'Time to answer a weighing',
        about: 'If the household neither confirms nor disputes it, it counts as confirmed.',
      },
    },
  },
);
