import type { GlobalThemeOverrides } from 'naive-ui';

/** Naive UI and ECharts derive shades from their colours, so they need the palette's values rather than `var(...)`. */
export function palette(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export function themeFromPalette(): GlobalThemeOverrides {
  const shades = (role: string, colour: string, active = colour) => ({
    [`${role}Color`]: palette(colour),
    [`${role}ColorHover`]: palette(active),
    [`${role}ColorPressed`]: palette(active),
    [`${role}ColorSuppl`]: palette(colour),
  });
  return {
    common: {
      ...shades('primary', 'green', 'green-dark'),
      ...shades('success', 'green'),
      ...shades('info', 'green'),
      ...shades('warning', 'amber'),
      ...shades('error', 'red'),
      bodyColor: palette('paper'),
      textColor1: palette('ink'),
      textColor2: palette('ink'),
      textColor3: palette('muted'),
      placeholderColor: palette('muted'),
      dividerColor: palette('line'),
      fontFamily: 'var(--font)',
      fontWeightStrong: '600',
      borderRadius: '8px',
      heightMedium: '36px',
    },
    Alert: {
      colorWarning: palette('amber-soft'),
      colorError: palette('red-soft'),
      colorInfo: palette('green-soft'),
      colorSuccess: palette('green-soft'),
      closeSize: '24px',
      closeMargin: '11px 12px 0 0',
    },
    // What can no longer be changed must still be read.
    Input: { textColorDisabled: palette('muted') },
    InternalSelection: { textColorDisabled: palette('muted') },
    Dialog: { borderRadius: palette('radius'), padding: '24px 28px', closeSize: '24px' },
  };
}
