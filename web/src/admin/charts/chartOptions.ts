// The console's few kinds of chart. Only types come from ECharts here, which loads when a chart is first shown.
import type { BarSeriesOption, HeatmapSeriesOption, LineSeriesOption } from 'echarts/charts';
import type {
  GridComponentOption,
  LegendComponentOption,
  TooltipComponentOption,
  VisualMapComponentOption,
} from 'echarts/components';
import type { ComposeOption } from 'echarts/core';
import type { Schemas } from '../../shared/api';
import { formatMoney, formatPrice } from '../../shared/money';
import { formatDate, formatDateTime, formatTime, localDate } from '../../shared/time';
import { t as energy } from '../../staff/spaces/energy';
import { palette } from '../theme';

export type ChartOption = ComposeOption<
  | BarSeriesOption
  | HeatmapSeriesOption
  | LineSeriesOption
  | GridComponentOption
  | LegendComponentOption
  | TooltipComponentOption
  | VisualMapComponentOption
>;

const MOST_TIME_LABELS = 8;

const grid = { left: 0, right: 0, top: 10, bottom: 0 };
const moneyTooltip = { valueFormatter: (amount: unknown) => formatMoney(Number(amount)) } as const;

function labelsAxis(data: string[]) {
  return { type: 'category', data, axisLine: { show: false }, axisLabel: { color: palette('muted') } } as const;
}

/** Amounts or counts by day. Several series stand side by side, the last in the strongest colour. */
export function dailyBars(
  dates: string[],
  series: { name: string; data: number[] }[],
  unit: 'money' | 'count' = 'money',
): ChartOption {
  const isMoney = unit === 'money';
  const compares = series.length > 1;
  return {
    color: compares ? [palette('faint'), palette('green')] : [palette('green')],
    grid: { ...grid, top: compares ? 36 : 10 },
    legend: { show: compares, top: 0, right: 0, itemWidth: 12, itemHeight: 12 },
    tooltip: { trigger: 'axis', ...(isMoney && moneyTooltip), axisPointer: { type: 'shadow' } },
    xAxis: labelsAxis(dates.map((date) => formatDate(date))),
    yAxis: {
      type: 'value',
      minInterval: isMoney ? 100 : 1,
      axisLabel: {
        color: palette('muted'),
        formatter: (value: number) => (isMoney ? formatPrice(value) : String(value)),
      },
      splitLine: { lineStyle: { color: palette('line') } },
    },
    series: series.map((one) => ({ ...one, type: 'bar', barMaxWidth: 28, itemStyle: { borderRadius: [3, 3, 0, 0] } })),
  };
}

/** Amounts by name, the largest on top. */
export function rankedBars(rows: { name: string; amount: number }[]): ChartOption {
  const ranked = [...rows].sort((a, b) => a.amount - b.amount);
  const names = labelsAxis(ranked.map(({ name }) => name));
  return {
    color: [palette('green')],
    grid: { ...grid, top: 0 },
    xAxis: { type: 'value', show: false, max: 'dataMax' },
    yAxis: [
      { ...names, axisLabel: { color: palette('ink'), fontSize: 13, width: 170, overflow: 'truncate' } },
      {
        ...labelsAxis(ranked.map(({ amount }) => formatMoney(amount))),
        axisLabel: { color: palette('ink'), fontSize: 13 },
      },
    ],
    series: {
      type: 'bar',
      data: ranked.map(({ amount }) => amount),
      silent: true,
      barWidth: 12,
      itemStyle: { borderRadius: 3 },
      showBackground: true,
      backgroundStyle: { color: palette('paper'), borderRadius: 3 },
    },
  };
}

/** Percentages in a grid. A place without a cell stays blank. */
export function heatMap(
  columns: string[],
  rows: string[],
  cells: { column: number; row: number; percent: number }[],
): ChartOption {
  const highest = Math.max(1, ...cells.map(({ percent }) => percent));
  return {
    grid: { ...grid, top: 0, bottom: 56 },
    tooltip: { valueFormatter: (percent) => `${percent}%` },
    xAxis: labelsAxis(columns),
    yAxis: { ...labelsAxis(rows), inverse: true },
    visualMap: {
      min: 0,
      max: highest,
      text: [`${highest}%`, '0%'],
      textStyle: { color: palette('muted') },
      inRange: { color: [palette('paper'), palette('green')] },
      orient: 'horizontal',
      right: 0,
      bottom: 0,
      itemWidth: 10,
      hoverLink: false,
    },
    series: {
      type: 'heatmap',
      data: cells.map(({ column, row, percent }) => ({
        name: `${rows[row]} ${columns[column]}`,
        value: [column, row, percent],
      })),
      itemStyle: { borderColor: palette('card'), borderWidth: 3, borderRadius: 5 },
    },
  };
}

/** Power over time, shaded while somebody is there. What is unknown stays a gap. */
export function readingsLine(points: Schemas['ReadingsPoint'][], zone: string, highWatts?: number | null): ChartOption {
  const days = new Set(points.map(({ at }) => localDate(at, zone)));
  const formatAt = days.size > 2 ? formatDateTime : formatTime;
  const line = { type: 'line', symbol: 'none', emphasis: { disabled: true } } as const;
  const worded = (format: (value: number) => string) => ({
    valueFormatter: (value: unknown) => (typeof value === 'number' ? format(value) : energy.unknown),
  });
  const watts = (value: number) => `${value} W`;
  const power: LineSeriesOption = {
    ...line,
    name: energy.power,
    color: palette('green'),
    data: points.map((point) => point.watts ?? null),
    tooltip: worded(watts),
  };
  const presence: LineSeriesOption = {
    ...line,
    name: energy.presence,
    color: palette('blue-soft'),
    data: points.map(({ present }) => (present == null ? null : Number(present))),
    tooltip: worded((present) => (present ? energy.yes : energy.no)),
    yAxisIndex: 1,
    step: 'end',
    lineStyle: { width: 0 },
    areaStyle: { opacity: 1 },
    z: 1,
  };
  const limit: LineSeriesOption = {
    ...line,
    name: energy.highPower,
    color: palette('amber'),
    data: points.map(() => highWatts ?? null),
    tooltip: worded(watts),
    lineStyle: { type: 'dashed', width: 1 },
  };
  return {
    grid: { ...grid, top: 36 },
    legend: { top: 0, right: 0, icon: 'roundRect', itemWidth: 12, itemHeight: 12 },
    tooltip: { trigger: 'axis' },
    xAxis: {
      ...labelsAxis(points.map(({ at }) => formatAt(at, zone))),
      boundaryGap: false,
      axisLabel: { color: palette('muted'), interval: Math.floor(points.length / MOST_TIME_LABELS) },
    },
    yAxis: [
      {
        type: 'value',
        minInterval: 1,
        axisLabel: { color: palette('muted'), formatter: watts },
        splitLine: { lineStyle: { color: palette('line') } },
      },
      { type: 'value', show: false, min: 0, max: 1 },
    ],
    series: [power, presence, limit].filter(({ data }) => data?.some((value) => value !== null)),
  };
}
