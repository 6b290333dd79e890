// Doors and power, by hand.
import { ref } from 'vue';
import { catalog } from '../../admin/catalog';
import { inService, nameOf } from '../../admin/lists';
import { optionsOf, words } from '../../admin/words';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { roleName } from '../../shared/vocabulary';
import { present, type FormAction } from '../action';
import type { Field } from '../field';
import { doorOpened } from '../unlock';

const t = defineMessages(
  {
    open: {
      label: '远程开门',
      effect: '门会立刻打开，请确认门口有人。远程开门不会通电；如果是放顾客进去，请再到订单里点“确认顾客已进场”。',
      done: '门已打开',
      reasons: ['顾客手机没电', '顾客回来取东西', '维修或送货'],
    },
    which: '哪扇门',
    power: {
      label: '控制电源',
      effect: '手动通电或断电一段时间，之后恢复自动：有人使用就通电。',
      done: '已通知设备',
      reasons: ['提前开空调', '检修', '带人看场地'],
    },
    mode: '电源',
    modes: { on: '通电', off: '断电', auto: '恢复自动' },
    length: '保持',
  },
  {
    open: {
      label: 'Open the door',
      effect:
        'The door opens at once, so make sure that someone is there. For a guest, then choose “The guest is in” on their order, which switches the power on.',
      done: 'The door opened',
      reasons: ['The guest’s phone is flat', 'Something was left behind', 'A repair or delivery'],
    },
    which: 'Which door',
    power: {
      label: 'Switch the power',
      effect: 'Holds the power on or off for a while. After that it follows the visits again.',
      done: 'The switch has been sent',
      reasons: ['To warm or cool the room', 'A repair', 'Showing someone round'],
    },
    mode: 'Power',
    modes: { on: 'On', off: 'Off', auto: 'Automatic' },
    length: 'For',
  },
);

function hasOutput(spaceId: string, role: Schemas['OutputRole']): boolean {
  return inService(catalog.devices)
    .flatMap((device) => device.outputs)
    .some((output) => output.role === role && output.space_ids.includes(spaceId));
}

/** Undefined for a space without any lock. */
export function openDoor(spaceId: string): FormAction | undefined {
  const options = present([
    hasOutput(spaceId, 'door') && { value: 'room' as const, label: roleName('door') },
    hasOutput(spaceId, 'street_door') && { value: 'street' as const, label: roleName('street_door') },
  ]);
  const [first] = options;
  if (!first) return undefined;
  return {
    ...t.open,
    subject: nameOf(catalog.spaces, spaceId),
    form() {
      const door = ref(first.value);
      return {
        fields: () => [{ kind: 'choice', label: t.which, model: door, options }],
        async send(reason) {
          const body = { door: door.value, reason };
          await doorOpened((await unwrap(api.POST('/admin/spaces/{id}/open', { ...at(spaceId), body }))).id);
        },
      };
    },
  };
}

type Mode = Schemas['PowerMode'];

/** Undefined for a space without a relay. */
export function switchPower(spaceId: string, likely: Mode = 'on'): FormAction | undefined {
  if (!hasOutput(spaceId, 'power') && !hasOutput(spaceId, 'light')) return undefined;
  return {
    ...t.power,
    subject: nameOf(catalog.spaces, spaceId),
    form() {
      const mode = ref(likely);
      const minutes = ref<number | undefined>(60);
      const byHand = () => mode.value !== 'auto';
      return {
        fields: () =>
          present<Field>([
            { kind: 'choice', label: t.mode, model: mode, options: optionsOf(t.modes) },
            byHand() && {
              kind: 'number',
              label: t.length,
              model: minutes,
              field: 'minutes',
              unit: words.minutes,
              required: true,
            },
          ]),
        send(reason) {
          const body = { mode: mode.value, minutes: byHand() ? minutes.value : undefined, reason };
          return unwrap(api.POST('/admin/spaces/{id}/power', { ...at(spaceId), body }));
        },
      };
    },
  };
}
