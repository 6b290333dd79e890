import type { Schemas } from '../../shared/api';

/** A voucher that the server knows, and has not used yet. */
export type CheckedVoucher = Schemas['VoucherCheck'] & { code: string };

/** The quote as it will be once the voucher has paid for its package. */
export function withVoucher(quote: Schemas['Quote'], voucher: CheckedVoucher): Schemas['Quote'] {
  const covered = quote.lines.find(({ kind, code }) => kind === 'package' && code === voucher.package)?.amount;
  if (!covered) return quote;
  const lines = [...quote.lines, { kind: 'discount', name: voucher.name, amount: -covered }];
  return { ...quote, lines, total: quote.total - covered, cheaper_package: null };
}
