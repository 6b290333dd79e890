import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { joinNames } from '../../shared/vocabulary';
import { catalog } from '../catalog';
import { nameOf } from '../lists';
import type { Status } from '../ui/tone';
import { words } from '../words';

export const t = defineMessages(
  {
    intro: '设备是店里联网的控制器，负责开门、通断电、语音提醒，或控制一个书柜。',
    empty: '还没有设备',
    neverSeen: '尚未连接',
    failedSelfTest: '自检没有通过',
    lastSeen: '最近联系',
    battery: '电量',
    edit: '编辑',
    nameExample: '例如：一楼控制盒',
    silence: '多久没消息算离线',
    usualSilence: '默认',
    silenceHint: '超过后会告警；电池设备请设长一些',
    outputs: '输出',
    outputsHint: '设备的每一路接了什么、管哪些空间。一路可以同时管多个空间。',
    addOutput: '添加一路',
    noOutputs: '还没有设置输出，这台设备不会控制任何东西。',
    cabinet: '书柜',
    runsCabinet: '这台设备控制一个书柜：第几路就对应几号格口，不需要设置输出。',
    cabinetRetirementEffect: (cabinet: string) => `停用的设备不能再连接，“${cabinet}”的格口将无法打开。可以随时恢复。`,
    channel: '第几路',
    channelName: (channel: number) => `第 ${channel} 路`,
    channelTaken: '这一路已经用过了',
    role: '接的是',
    serves: '对应空间',
    wholeShop: '全店',
    forGoods: '无空间，用作商品柜门',
    forGoodsHint: '房间的门请选上空间，否则顾客打不开。商品柜门留空即可。',
    retirementEffect: '停用的设备不能再连接，它控制的门锁和电源不再随预订动作，电源会保持现状。可以随时恢复。',
  },
  {
    intro:
      'A device is a connected controller in your shop. It opens doors, switches power and speaks reminders, or runs a cabinet.',
    empty: 'No devices yet',
    neverSeen: 'Not connected yet',
    failedSelfTest: 'Failed its self-test',
    lastSeen: 'Last heard from',
    battery: 'Battery',
    edit: 'Edit',
    nameExample: 'For example, Ground floor controller',
    silence: 'Offline when silent for',
    usualSilence: 'The default',
    silenceHint: 'You then get an alert. Allow longer on batteries.',
    outputs: 'Outputs',
    outputsHint: 'What is wired to each channel, and which spaces it serves. One output can serve several.',
    addOutput: 'Add an output',
    noOutputs: 'With no outputs, this device controls nothing.',
    cabinet: 'Cabinet',
    runsCabinet: 'This device runs a cabinet, so it needs no outputs: each channel is the cell of that number.',
    cabinetRetirementEffect: (cabinet) =>
      `A retired device cannot connect, so no cell of “${cabinet}” will open. You can reinstate it at any time.`,
    channel: 'Channel',
    channelName: (channel) => `Channel ${channel}`,
    channelTaken: 'Already in use',
    role: 'Wired to',
    serves: 'Serves',
    wholeShop: 'The whole shop',
    forGoods: 'No space: a door for goods',
    forGoodsHint: 'A room’s door needs its space, or guests cannot open it. Leave it empty for goods.',
    retirementEffect:
      'A retired device cannot connect, and its locks and power no longer follow bookings. Power stays as it is now. You can reinstate it at any time.',
  },
);

export function deviceStatus(device: Schemas['Device']): Status {
  if (device.retired) return { label: words.retired, tone: 'quiet' };
  if (device.online) return { label: words.online, tone: 'good' };
  return device.last_seen_at ? { label: words.offline, tone: 'bad' } : { label: t.neverSeen, tone: 'warning' };
}

/** What an output with no spaces is for. Undefined for a role that needs some. */
export function servedByDefault(role: Schemas['OutputRole']): string | undefined {
  if (role === 'door') return t.forGoods;
  return role === 'street_door' ? t.wholeShop : undefined;
}

export function servedSpaces(output: Schemas['Output']): string {
  const names = joinNames(output.space_ids.map((id) => nameOf(catalog.spaces, id)));
  return names || (servedByDefault(output.role) ?? '—');
}
