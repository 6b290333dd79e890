import { locale } from './i18n';
import { site } from './site';

function currencyFormat(options: Intl.NumberFormatOptions = {}): Intl.NumberFormat {
  const currency = site.value?.currency ?? 'CNY';
  return new Intl.NumberFormat(locale.value, {
    style: 'currency',
    currency,
    currencyDisplay: 'narrowSymbol',
    ...options,
  });
}

function minorPerMajor(): number {
  return 10 ** (currencyFormat().resolvedOptions().maximumFractionDigits ?? 2);
}

/** Fen to yuan, for an input field. */
export function toMajor(minor: number): number {
  return minor / minorPerMajor();
}

/** Yuan to fen, from an input field. */
export function toMinor(major: number): number {
  return Math.round(major * minorPerMajor());
}

/** "¥68.00": for bills, where amounts line up. */
export function formatMoney(minor: number): string {
  return currencyFormat().format(toMajor(minor));
}

/** "¥68", but "¥68.50": for prices and running text. */
export function formatPrice(minor: number): string {
  if (minor % minorPerMajor() !== 0) return formatMoney(minor);
  return currencyFormat({ minimumFractionDigits: 0, maximumFractionDigits: 0 }).format(toMajor(minor));
}

export function currencySymbol(): string {
  const parts = currencyFormat().formatToParts(0);
  return parts.find((part) => part.type === 'currency')?.value ?? '';
}
