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
      placeholderColor: palette('faint'),
      dividerColor: palette('line'),
      fontFamily: 'var(--font)',
      fontWeightStrong: '600',
      borderRadius: '8px',
      heightMedium: '36px',
    },
    Alert: { colorWarning: palette('amber-soft'), colorError: palette('red-soft'), colorInfo: palette('green-soft') },
    Dialog: { borderRadius: palette('radius'), padding: '24px 28px' },
  };
}
