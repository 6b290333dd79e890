/** "+1", "−5" */
export const formatPoints = (change: number): string => (change > 0 ? `+${change}` : String(change).replace('-', '−'));
