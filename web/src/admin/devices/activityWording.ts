// Commands and messages, put into words.
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { cellName } from '../../shared/lendingWording';
import { roleName } from '../../shared/vocabulary';
import { cabinetRunBy } from '../catalog';
import type { Status, Tone } from '../ui/tone';
import { wordFor } from '../words';
import { servedSpaces, t as devices } from './deviceWording';

export const t = defineMessages(
  {
    commands: '最近发出的指令',
    noCommands: '还没有发出过指令',
    messages: '最近收到的消息',
    noMessages: '还没有收到过消息',
    what: '内容',
    result: '结果',
    order: '查看订单',
    attempts: (count: number) => `共尝试 ${count} 次`,
    otherCommand: '其他指令',
    otherMessage: '其他消息',
    test: '测试',
    raw: '原始消息',
    replay: '重新处理',
    replayed: '这条消息已处理',
    stillNotApplied: '仍然无法处理。请先检查这台设备的输出设置。',
    notApplied: '未被采用',
    actions: {
      open: '开门',
      close: '关门',
      power_on: '通电',
      power_off: '断电',
      speak: '语音提醒',
      query: '查询状态',
      set_code: '下发开门密码',
      remove_code: '删除开门密码',
    },
    states: { pending: '等待发送', sent: '已发送', confirmed: '已确认', failed: '失败', unknown: '没有回应' },
    kinds: {
      ack: '回应了一条指令',
      heartbeat: '报告运行正常',
      door_opened: '门开了',
      door_closed: '门关了',
      power: '报告用电功率',
      presence: '报告是否有人',
      code_entered: '有人输入了开门密码',
      code_used: '有人用预订的密码开了门',
      relay: '报告通断状态',
      service_called: '顾客按了呼叫按钮',
      unreadable: '无法识别的消息',
    },
  },
  {
    commands: 'Recent commands',
    noCommands: 'No commands have been sent',
    messages: 'Recent messages',
    noMessages: 'No messages have arrived',
    what: 'What',
    result: 'Result',
    order: 'See the order',
    attempts: (count) => `${count} tries`,
    otherCommand: 'Another command',
    otherMessage: 'Another message',
    test: 'Test',
    raw: 'Raw message',
    replay: 'Replay',
    replayed: 'It has been applied',
    stillNotApplied: 'It still cannot be applied. Check this device’s outputs first.',
    notApplied: 'Not applied',
    actions: {
      open: 'Unlock',
      close: 'Lock',
      power_on: 'Switch on',
      power_off: 'Switch off',
      speak: 'Speak a reminder',
      query: 'Ask for its state',
      set_code: 'Set a keypad code',
      remove_code: 'Withdraw a keypad code',
    },
    states: { pending: 'Waiting', sent: 'Sent', confirmed: 'Confirmed', failed: 'Failed', unknown: 'No answer' },
    kinds: {
      ack: 'Answered a command',
      heartbeat: 'Reported that it is running',
      door_opened: 'The door opened',
      door_closed: 'The door closed',
      power: 'Reported power use',
      presence: 'Reported whether anyone is there',
      code_entered: 'Someone typed a door code',
      code_used: 'A booking’s keypad code was used',
      relay: 'Reported a relay’s state',
      service_called: 'A guest pressed the call button',
      unreadable: 'A message that could not be read',
    },
  },
);

const COMMAND_TONES: Record<string, Tone> = { confirmed: 'good', failed: 'bad', unknown: 'warning' };

export function commandStatus({ state }: Schemas['Command']): Status {
  return { label: wordFor(t.states, state, t.states.unknown), tone: wordFor(COMMAND_TONES, state, 'quiet') };
}

/** "Door · Bamboo Room", or the bare channel if nothing is wired to it now. */
export function describeChannel(device: Schemas['Device'], channel: number | null | undefined): string {
  if (channel == null) return '';
  const output = device.outputs.find((candidate) => candidate.channel === channel);
  if (output) return `${roleName(output.role)} · ${servedSpaces(output)}`;
  return channel <= (cabinetRunBy(device.id)?.cells ?? 0) ? cellName(channel) : devices.channelName(channel);
}
