/** A line of a `FactList`. With `to`, its value is a link. */
export type Fact = [label: string, value: string, to?: string];
