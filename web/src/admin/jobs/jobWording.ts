import { defineMessages, plural } from '../../shared/i18n';
import { wordFor } from '../words';

export const t = defineMessages(
  {
    intro: '系统在后台自动做的事。平时不用管，出问题时可以在这里暂停或重试。',
    headings: ['任务', '排队中', '已放弃', '状态', ''],
    running: '运行中',
    paused: '已暂停',
    pause: '暂停',
    resume: '恢复',
    pauseQuestion: (name: string) => `“${name}”会停下来排队，直到你恢复它。已排队的不会丢。`,
    failed: '失败的任务',
    failedHint: '系统会自己隔一会儿再试，多次失败后才放弃并告警。',
    failedHeadings: ['任务', '状态', '失败原因（供技术人员查看）', ''],
    noFailures: '没有失败的任务',
    dead: '已放弃',
    nextTry: (when: string) => `${when} 再试`,
    failures: (count: number) => `已失败 ${count} 次`,
    retry: '立即重试',
    retried: '已重新排队',
    other: { label: '其他任务', about: '' },
    kinds: {
      wake_booking: { label: '预订计时', about: '释放未付款的时段，按时开始、提醒和结束' },
      watch_payment: { label: '核对付款', about: '向支付渠道查询还没有结果的付款' },
      send_refund: { label: '发起退款', about: '把该退的钱原路退回' },
      retry_unlock: { label: '重试开门', about: '门锁没有响应时再发一次' },
      retry_switch: { label: '重试通断电', about: '直到设备确认为止' },
      lights_out: { label: '延时关灯', about: '顾客离开后关灯' },
      expire_command: { label: '作废过期指令', about: '避免迟到的指令误开门' },
      watch_silence: { label: '检查设备在线', about: '设备太久没有消息就告警' },
      reapply_message: { label: '补处理设备消息', about: '处理当时没能处理的消息' },
      expire_prepayment: { label: '关闭未付款的订单', about: '充值和购卡订单超时未付款就关闭' },
      end_power_hold: { label: '结束手动通断电', about: '员工设定的时间到了，恢复自动控制' },
      renew_block: { label: '延续每周锁定', about: '把每周重复的锁定排到新开放的日期' },
      tell_waiting: { label: '通知候补', about: '时段空出来时告诉候补的顾客' },
      lapse_cleaning: { label: '收回超时的保洁任务', about: '接单后太久没完成，就退回待接单' },
    },
  },
  {
    intro: 'What Wuren does by itself. It needs no attention unless something goes wrong.',
    headings: ['Job', 'Waiting', 'Given up', 'Status', ''],
    running: 'Running',
    paused: 'Paused',
    pause: 'Pause',
    resume: 'Resume',
    pauseQuestion: (name) => `“${name}” stops until you resume it. Its work waits, and none is lost.`,
    failed: 'Failed jobs',
    failedHint: 'Each is tried again after a while. After many failures it is given up, and you get an alert.',
    failedHeadings: ['Job', 'Status', 'The error, for whoever installed Wuren', ''],
    noFailures: 'Nothing has failed',
    dead: 'Given up',
    nextTry: (when) => `Next try at ${when}`,
    failures: (count) => `Failed ${plural(count, 'time')}`,
    retry: 'Run it now',
    retried: 'It is being run again',
    other: { label: 'Other work', about: '' },
    kinds: {
      wake_booking: { label: 'Booking timers', about: 'Frees unpaid times, and starts, reminds and ends visits' },
      watch_payment: { label: 'Checking payments', about: 'Asks the provider about payments with no outcome yet' },
      send_refund: { label: 'Sending refunds', about: 'Returns money the way it came' },
      retry_unlock: { label: 'Retrying doors', about: 'Asks again when a lock does not answer' },
      retry_switch: { label: 'Retrying power', about: 'Switches again until the device confirms' },
      lights_out: { label: 'Lights out', about: 'Turns the lights off once guests have left' },
      expire_command: { label: 'Dropping late commands', about: 'Keeps a late command from opening a door' },
      watch_silence: { label: 'Watching devices', about: 'Raises an alert when a device falls silent' },
      reapply_message: { label: 'Catching up on devices', about: 'Applies messages that failed the first time' },
      expire_prepayment: {
        label: 'Closing unpaid purchases',
        about: 'Ends top-ups and hour cards that were not paid for',
      },
      end_power_hold: { label: 'Ending manual power', about: 'Makes power automatic again after staff switched it' },
      renew_block: { label: 'Renewing weekly blocks', about: 'Carries them on into days that go on sale' },
      tell_waiting: { label: 'Waiting lists', about: 'Tells waiting guests that a time has become free' },
      lapse_cleaning: { label: 'Freeing cleaning tasks', about: 'Gives back a task that was taken and not finished' },
    },
  },
);

export const explainJob = (kind: string) => wordFor(t.kinds, kind, t.other);

/** In the order above, which starts with what guests would notice first. */
export function byImportance<T extends { kind: string }>(backlogs: T[]): T[] {
  const kinds = Object.keys(t.kinds);
  return [...backlogs].sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
}
