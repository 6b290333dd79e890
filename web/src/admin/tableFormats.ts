/** The kinds of file that a table is saved as, by extension. */
export const TABLE_FORMATS = { xlsx: 'Excel', csv: 'CSV' } as const;

export type TableFormat = keyof typeof TABLE_FORMATS;
