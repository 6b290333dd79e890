// Power and presence, put into words.
import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    energy: '用电',
    used: '用电量',
    chart: '功率与是否有人',
    power: '功率',
    highPower: '告警功率',
    presence: '有人',
    yes: '是',
    no: '否',
    unknown: '未知',
    kilowattHours: (amount: string) => `${amount} 度`,
  },
  {
    energy: 'Energy',
    used: 'Energy used',
    chart: 'Power and presence',
    power: 'Power',
    highPower: 'High power',
    presence: 'Somebody there',
    yes: 'Yes',
    no: 'No',
    unknown: 'Unknown',
    kilowattHours: (amount) => `${amount} kWh`,
  },
);

export const formatEnergy = (wattHours: number): string => t.kilowattHours((wattHours / 1000).toFixed(2));

export function hasReadings({ points }: Schemas['Readings']): boolean {
  return points.some(({ watts, present }) => watts != null || present != null);
}
