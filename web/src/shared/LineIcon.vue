<script lang="ts">
const PATHS = {
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  close: 'M6 6l12 12M18 6L6 18',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  alert: 'M12 4L2.5 20h19zM12 10v4.5M12 17.2v.1',
  info: 'M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5M12 8v.1',
  clock: 'M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2',
  phone: 'M5 4h4l1.5 4.5L8 10.5a12 12 0 005.5 5.5l2-2.5L20 15v4a1 1 0 01-1 1A15 15 0 014 5a1 1 0 011-1z',
  pin: 'M12 21s7-6 7-11a7 7 0 00-14 0c0 5 7 11 7 11zM12 7.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z',
  shop: 'M5 11v9h14v-9M3 9l2-5h14l2 5a3 3 0 01-6 0 3 3 0 01-6 0 3 3 0 01-6 0zM10 20v-5h4v5',
  receipt: 'M6 3h12v18l-3-2-3 2-3-2-3 2zM9 8h6M9 12h6',
  person: 'M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20a7.5 5.5 0 0115 0',
  refund: 'M8 5L4 9l4 4M4 9h10.5a5.5 5.5 0 010 11H9',
  tag: 'M4 4h7.5l9 9-7.5 7.5-9-9zM8.5 8.5v.1',
  door: 'M6 21V4a1 1 0 011-1h10a1 1 0 011 1v17M3 21h18M14.5 12v1',
  locked: 'M5 11h14v10H5zM8 11V7a4 4 0 018 0v4M12 15v2',
  unlocked: 'M5 11h14v10H5zM8 11V7a4 4 0 017.7-1.5M12 15v2',
  power: 'M12 3v9M7 6a8 8 0 1010 0',
  light: 'M9 17v-1.8a6.5 6.5 0 116 0V17zM10 20.5h4',
  speaker: 'M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 010 6M18 6.5a7.5 7.5 0 010 11',
  plug: 'M9 3v5M15 3v5M6 8h12v3a6 6 0 01-12 0zM12 17v4',
  wallet: 'M4 7.5V18a2 2 0 002 2h14V8H5.5a1.8 1.8 0 010-3.6H17V8M20 12h-4a2 2 0 000 4h4',
  coupon: 'M3 6h18v4a2 2 0 000 4v4H3v-4a2 2 0 000-4zM14.5 8.5v1M14.5 11.5v1M14.5 14.5v1',
  card: 'M5 5h14a2 2 0 012 2v10a2 2 0 01-2 2H5a2 2 0 01-2-2V7a2 2 0 012-2zM3 10h18M7 15h4',
  search: 'M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20',
  bell: 'M4.5 17.5L6 15v-4.5a6 6 0 0112 0V15l1.5 2.5zM10 20.5h4',
  wifi: 'M2.5 9.5a14 14 0 0119 0M5.5 13a9.5 9.5 0 0113 0M8.8 16.2a4.8 4.8 0 016.4 0M12 19.4v.1',
  share: 'M12 15V3.5M8 7l4-4 4 4M8 11H5v10h14V11h-3',
  pause: 'M9 5v14M15 5v14',
  swap: 'M16 4l4 4-4 4M20 8H7M8 12l-4 4 4 4M4 16h13',
  broom: 'M19 3l-6.5 8M9.5 9.5l6 4.5c-.5 3-2 5.5-4 7L3.5 15c2.5-1 4.5-3 6-5.5zM7.5 18l2.5-2.5',
  chart: 'M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6',
  download: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M4 16v4h16v-4',
  upload: 'M12 15V4M7.5 8.5L12 4l4.5 4.5M4 16v4h16v-4',
  people:
    'M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20a6.5 5 0 0113 0M16 5.5a3.3 3.3 0 010 6M18 15.5c2 .8 3.5 2.3 3.5 4.5',
  sliders: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z',
  repeat: 'M4 12a8 8 0 0114-5.3L20 9M20 4v5h-5M20 12a8 8 0 01-14 5.3L4 15M4 20v-5h5',
  mobile: 'M8 3h8a2 2 0 012 2v14a2 2 0 01-2 2H8a2 2 0 01-2-2V5a2 2 0 012-2zM11 18h2',
  camera: 'M3 8h4l1.5-3h7L17 8h4v11H3zM12 9.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7z',
  blocked: 'M12 3a9 9 0 100 18 9 9 0 000-18zM5.7 5.7l12.6 12.6',
  more: 'M5 11a1 1 0 100 2 1 1 0 000-2zM12 11a1 1 0 100 2 1 1 0 000-2zM19 11a1 1 0 100 2 1 1 0 000-2z',
  book: 'M5 18.5V5a2 2 0 012-2h12v13.5H7.2a2.2 2.2 0 000 4.5H19M9 7.5h6',
  cabinet: 'M4 3h16v17H4zM12 3v17M4 8.7h16M4 14.3h16M6.5 20v1.5M17.5 20v1.5',
  scan: 'M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M4 12h16',
  shield: 'M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9-4.5-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15.2 10',
  archive: 'M3 4.5h18V9H3zM5 9v11h14V9M10 13h4',
  erase: 'M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5',
  goods: 'M5.5 8h13l1 12.5h-15zM9 11V6.5a3 3 0 016 0V11',
  flash: 'M13.5 3L5 13.5h6L10.5 21 19 10.5h-6z',
  pickup:
    'M9 8.5L12 3.5l4 7M12.8 9.8l3.2.7.9-3.1M18.3 14l2.7 5h-8.5M14.8 16.6L12.5 19l2.3 2.4M8.5 19H3l4.2-7.3M4 12.4l3.2-.7.9 3.1',
  truck:
    'M5 17H2.5V6H14v11H9M14 9.5h4l3.5 4V17H19M14 17h1M7 15a2 2 0 100 4 2 2 0 000-4zM17 15a2 2 0 100 4 2 2 0 000-4z',
  home: 'M3 11.5L12 4l9 7.5M5.5 9.5V20h13V9.5M10 20v-5.5h4V20',
  scale: 'M6.5 9h11L20 20H4zM12 4a2.5 2.5 0 100 5 2.5 2.5 0 000-5z',
  locate: 'M12 6a6 6 0 100 12 6 6 0 000-12zM12 2.5V6M12 18v3.5M2.5 12H6M18 12h3.5M12 12v.1',
  navigate: 'M20 4L3.5 11l7 2.5 2.5 7z',
  star: 'M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z',
  tea: 'M4 10h13v4a6 6 0 01-6 6h-1a6 6 0 01-6-6zM17 11h1a2.8 2.8 0 010 5.6h-1.6M8.5 3.5c-1 1.2 1 2.3 0 3.5M12.5 3.5c-1 1.2 1 2.3 0 3.5',
  mahjong: 'M7 3h10a2 2 0 012 2v14a2 2 0 01-2 2H7a2 2 0 01-2-2V5a2 2 0 012-2zM8.5 9.5h7v4h-7zM12 6.5v11',
  billiards:
    'M12 3a9 9 0 100 18 9 9 0 000-18zM12 8a1.8 1.8 0 100 3.6A1.8 1.8 0 0012 8zM12 11.6a2.2 2.2 0 100 4.4 2.2 2.2 0 000-4.4z',
  study: 'M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5zv13',
};

export type IconName = keyof typeof PATHS;
</script>

<script setup lang="ts">
const { name, size = 20 } = defineProps<{ name: IconName; size?: number }>();
</script>

<template>
  <svg class="line-icon" :width="size" :height="size" viewBox="0 0 24 24" aria-hidden="true">
    <path :d="PATHS[name]" />
  </svg>
</template>

<style scoped>
.line-icon {
  flex: none;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.6;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
