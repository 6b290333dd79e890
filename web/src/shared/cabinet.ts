/** The server knows a cabinet's cells and not their layout, so every picture of one draws the same rows. */
export const cabinetColumns = (cells: number): number => (cells <= 4 ? cells : cells <= 24 ? 4 : cells <= 60 ? 6 : 8);
