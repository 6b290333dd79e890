import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    intro: '空间是按时间出售的包间、球桌或座位。',
    empty: '还没有空间',
    nameExample: '例如：听雨轩、1 号台',
    kind: '类型',
    kindHint: '可以选择，也可以直接输入',
    capacity: '最多人数',
    area: '所在区域',
    areaExample: '例如：二楼',
    cleaning: '打扫时间',
    cleaningHint: '每个预订结束后留出，这段时间不能预订',
    highPowerHint: '长时间超过就告警，需要带计量的继电器',
    shopHint: '保存后不能更换门店',
    retirementEffect: '停用的空间不再显示给顾客，也不能再预订。可以随时恢复。',
  },
  {
    intro: 'A space is anything that you sell by time: a room, a table or a seat.',
    empty: 'No spaces yet',
    nameExample: 'For example, Bamboo Room',
    kind: 'Kind',
    kindHint: 'Pick one, or type your own',
    capacity: 'Capacity',
    area: 'Area',
    areaExample: 'For example, Upstairs',
    cleaning: 'Cleaning time',
    cleaningHint: 'Kept free after every booking',
    highPowerHint: 'Staying above it raises an alert. Needs a meter.',
    shopHint: 'Cannot be changed once saved',
    retirementEffect: 'Guests cannot see or book a retired space. You can reinstate it at any time.',
  },
);
