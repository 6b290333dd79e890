/** What a colour means. Each has a `tone-*` class in console.css. */
export type Tone = 'good' | 'coming' | 'warning' | 'bad' | 'quiet';

export interface Status {
  label: string;
  tone: Tone;
}
