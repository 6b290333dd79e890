import type { Schemas } from '../../shared/api';
import { dayName } from '../../shared/vocabulary';
import { heatMap, type ChartOption } from '../charts/chartOptions';

const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const HOURS = Array.from({ length: 24 }, (_, hour) => `${hour}:00`);

export function percentUsed(time: { used_minutes: number; available_minutes: number }): number {
  return time.available_minutes > 0 ? Math.round((100 * time.used_minutes) / time.available_minutes) : 0;
}

export function occupancyMap(occupancy: Schemas['Dashboard']['occupancy']): ChartOption {
  const open = occupancy.filter((cell) => cell.available_minutes > 0);
  const cells = open.map((cell) => ({ column: cell.hour, row: cell.weekday - 1, percent: percentUsed(cell) }));
  return heatMap(HOURS, WEEKDAYS.map(dayName), cells);
}
