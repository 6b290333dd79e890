// The console's few kinds of chart. Only types come from ECharts here, which loads when a chart is first shown.
import type { BarSeriesOption, HeatmapSeriesOption } from 'echarts/charts';
import type {
  GridComponentOption,
  LegendComponentOption,
  TooltipComponentOption,
  VisualMapComponentOption,
} from 'echarts/components';
import type { ComposeOption } from 'echarts/core';
import { formatMoney, formatPrice } from '../../shared/money';
import { formatDate } from '../../shared/time';
import { palette } from '../theme';

export type ChartOption = ComposeOption<
  | BarSeriesOption
  | HeatmapSeriesOption
  | GridComponentOption
  | LegendComponentOption
  | TooltipComponentOption
  | VisualMapComponentOption
>;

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
