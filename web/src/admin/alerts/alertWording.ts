import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { wordFor } from '../words';

export const t = defineMessages(
  {
    intro: '需要你处理的事。问题消失后，告警会自动解除。',
    open: '待处理',
    resolved: '已解除',
    noneOpen: '一切正常',
    noneOpenHint: '门打不开、设备离线或退款失败时，这里会立刻提醒你。',
    noneResolved: '还没有已解除的告警',
    resolve: '标为已处理',
    retryJob: '重新执行',
    jobRetried: '已重新执行',
    order: (number: string) => `订单 ${number}`.trim(),
    repeats: (count: number, last: string) => `共 ${count} 次，最近一次 ${last}`,
    heartbeat: (when: string) => `设备最近联系：${when}`,
    resolvedAt: (when: string) => `${when} 解除`,
    other: { title: '有情况需要查看', advice: '请查看相关的订单或设备。' },
    kinds: {
      unlock_failed: {
        title: '顾客打不开门',
        advice: '顾客可能正等在门口。请打开订单给顾客打电话，再检查门锁的电源和网络。没进过门的顾客可以自己全额退款。',
      },
      power_failed: {
        title: '电源没有按要求通断',
        advice: '系统会继续重试。请检查设备的电源和网络；顾客在场的话，请先手动合闸。',
      },
      device_offline: {
        title: '设备离线',
        advice: '它控制的门锁和电源暂时不能用。请检查设备的电源和店里的网络。',
      },
      overtime: {
        title: '顾客超时较久',
        advice: '顾客可能已经离开却忘了点“结束”，超时费还在累计。建议打电话确认。',
      },
      service_called: { title: '顾客呼叫服务', advice: '请给顾客打电话，或到店里看看。' },
      room_dirty: { title: '顾客反映卫生不好', advice: '请联系顾客，安排保洁，或在订单里为顾客调换。' },
      room_broken: { title: '顾客反映设施损坏', advice: '请联系顾客，为顾客调换或退款。修好之前可以先锁定时段。' },
      room_occupied: { title: '顾客反映里面有人', advice: '上一位顾客可能还没走。请联系双方，或为这位顾客调换。' },
      refund_requested: { title: '顾客申请退款', advice: '请打开订单，同意或拒绝。' },
      withdrawal_requested: { title: '顾客申请退回充值', advice: '需要店主或财务打开订单，同意或拒绝。' },
      refund_by_hand: { title: '有一笔钱要当面退还', advice: '这笔钱是线下收的。退给顾客后，请到订单里确认。' },
      opened_after_refund: {
        title: '退款后门被打开了',
        advice: '顾客退款后，门锁才报告开门。请确认房间里是否有人、门是否关好。',
      },
      payment_mismatch: {
        title: '付款金额对不上',
        advice: '支付平台通知的金额与订单不符。请对照订单，到支付平台核对这笔款项。',
      },
      refund_failed: {
        title: '退款没有成功',
        advice: '顾客还没收到这笔钱。请确认商户账户余额充足，再到订单里重新退款。',
      },
      job_dead: {
        title: '一项自动任务多次失败',
        advice: '系统已停止重试。请点“重新执行”；如果仍然失败，请联系安装系统的人。',
      },
    },
  },
  {
    intro: 'Things that need you. An alert resolves itself when its cause is gone.',
    open: 'Open',
    resolved: 'Resolved',
    noneOpen: 'All is well',
    noneOpenHint: 'If a door will not open, a device goes offline or a refund fails, you see it here at once.',
    noneResolved: 'No resolved alerts yet',
    resolve: 'Mark as resolved',
    retryJob: 'Run it again',
    jobRetried: 'Running it again',
    order: (number) => `Order ${number}`.trim(),
    repeats: (count, last) => `${count} times, last at ${last}`,
    heartbeat: (when) => `Device last heard from at ${when}`,
    resolvedAt: (when) => `Resolved at ${when}`,
    other: { title: 'Something needs a look', advice: 'Check the order or the device concerned.' },
    kinds: {
      unlock_failed: {
        title: 'A guest could not open the door',
        advice:
          'They may be waiting outside. Open the order and call them, then check the lock’s power and network. A guest who never got in can take a full refund.',
      },
      power_failed: {
        title: 'The power did not switch',
        advice: 'Wuren keeps trying. Check the device’s power and network, and switch by hand if a guest is there.',
      },
      device_offline: {
        title: 'A device is offline',
        advice: 'Its locks and power cannot be controlled for now. Check its power supply and the shop’s network.',
      },
      overtime: {
        title: 'A guest is well into overtime',
        advice: 'They may have left without finishing, and the charge is still growing. Give them a call.',
      },
      service_called: { title: 'A guest called for service', advice: 'Call the guest, or go and see.' },
      room_dirty: {
        title: 'A guest says the space is not clean',
        advice: 'Call them, then send a cleaner or move them to another space.',
      },
      room_broken: {
        title: 'A guest says something is broken',
        advice: 'Call them, then move or refund them. You can block the space until it is mended.',
      },
      room_occupied: {
        title: 'A guest says someone is in the space',
        advice: 'The previous guest may not have left. Call both, or move this one.',
      },
      refund_requested: { title: 'A guest asks for a refund', advice: 'Open the order to approve or reject it.' },
      withdrawal_requested: {
        title: 'A guest wants a top-up back',
        advice: 'The owner or finance can approve or reject it on the order.',
      },
      refund_by_hand: {
        title: 'A refund has to be handed back',
        advice: 'This money was paid in person. Give it back, then confirm that on the order.',
      },
      opened_after_refund: {
        title: 'A door opened after a refund',
        advice: 'The lock reported opening after the guest was refunded. Check that the space is empty and shut.',
      },
      payment_mismatch: {
        title: 'A payment does not match its order',
        advice: 'The payment provider reported a different amount. Compare the order with the provider’s records.',
      },
      refund_failed: {
        title: 'A refund failed',
        advice:
          'The guest has not got this money. Check your merchant balance, then try the refund again on the order.',
      },
      job_dead: {
        title: 'An automatic task kept failing',
        advice: 'Wuren has stopped trying. Run it again, and if it still fails, contact whoever installed Wuren.',
      },
    },
  },
);

export function explainAlert(alert: Schemas['Alert']): { title: string; advice: string } {
  return wordFor(t.kinds, alert.kind, t.other);
}
