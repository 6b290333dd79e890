/** What every date picker has. No "Now" button: it would use this computer's clock and zone rather than the shop's. */
export const DATE_PICKER = {
  valueFormat: 'yyyy-MM-dd',
  format: 'yyyy-MM-dd',
  firstDayOfWeek: 0,
  actions: null,
} as const;
