/** Each has a `tone-*` class in guest.css. */
export type Tone = 'good' | 'warning' | 'bad' | 'quiet';
