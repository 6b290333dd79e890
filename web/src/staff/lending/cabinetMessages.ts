// What a cabinet sent, put into words.
import { catalog } from '../../admin/catalog';
import { t as devices } from '../../admin/devices/activityWording';
import { wordFor } from '../../admin/words';
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { cellName } from '../../shared/lendingWording';
import { formatDateTime } from '../../shared/time';
import { dotted, present } from '../action';
import type { Step } from '../JournalSteps.vue';

type Message = Schemas['DeviceMessage'];

export const t = defineMessages(
  {
    title: '书柜的消息',
    hint: '书柜就这笔借阅的格口发来的每一条消息。',
    none: '书柜没有发来过关于这笔借阅的消息。',
    obeyed: '执行了指令',
    refused: '没能执行指令',
    answered: '回答了查询',
    codeEntered: '有人输入了取书码',
    open: '门开着',
    shut: '门关着',
    occupied: '里面有书',
    empty: '里面是空的',
    tag: (tag: string) => `标签 ${tag}`,
    cabinetTime: (when: string) => `书柜时间 ${when}`,
    arrived: (when: string) => `收到时间 ${when}`,
    raw: '原始消息',
  },
  {
    title: 'The cabinet’s messages',
    hint: 'Everything that cabinets sent about this loan’s cells.',
    none: 'No cabinet has sent anything about this loan.',
    obeyed: 'Carried out a command',
    refused: 'Could not carry out a command',
    answered: 'Answered a query',
    codeEntered: 'Someone typed a pickup code',
    open: 'door open',
    shut: 'door shut',
    occupied: 'a book inside',
    empty: 'nothing inside',
    tag: (tag) => `tag ${tag}`,
    cabinetTime: (when) => `Cabinet’s time ${when}`,
    arrived: (when) => `Arrived ${when}`,
    raw: 'Raw message',
  },
);

/** A device can send anything at all. */
function fieldsOf({ payload }: Message): Record<string, unknown> {
  try {
    return { ...(JSON.parse(payload) as object) };
  } catch {
    return {};
  }
}

const either = (value: unknown, yes: string, no: string) => typeof value === 'boolean' && (value ? yes : no);

export function describeCabinetMessage(message: Message): string {
  const { ok, open, occupied, tag } = fieldsOf(message);
  const sensed = dotted(
    either(open, t.open, t.shut),
    either(occupied, t.occupied, t.empty),
    typeof tag === 'string' && tag && t.tag(tag),
  );
  const ack = ok === false ? t.refused : sensed ? t.answered : t.obeyed;
  return dotted(
    wordFor({ ...devices.kinds, ack, code_entered: t.codeEntered }, message.kind, devices.otherMessage),
    sensed,
  );
}

export function messageStep(message: Message, zone: string): Step {
  const { at, ok } = fieldsOf(message);
  const isDated = typeof at === 'string' && !Number.isNaN(Date.parse(at));
  const cabinet = catalog.cabinets.find(({ device_id }) => device_id === message.device_id);
  return {
    what: describeCabinetMessage(message),
    status: message.error ? { label: devices.notApplied, tone: 'warning' } : undefined,
    circumstances: present([
      dotted(cabinet?.name, message.channel && cellName(message.channel)),
      isDated && t.cabinetTime(formatDateTime(at, zone)),
      t.arrived(formatDateTime(message.received_at, zone)),
    ]),
    failed: ok === false,
    raw: { label: t.raw, text: message.payload },
  };
}
