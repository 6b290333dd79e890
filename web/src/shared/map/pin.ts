import type { Schemas } from '../api';
import type { IconName } from '../LineIcon.vue';

export interface Pin {
  /** A pin that keeps its id is moved, not drawn anew. */
  id: string;
  location: Schemas['Location'];
  /** Its name, as plain text. It shows under the pin on hover, or always with `labelled`. */
  label: string;
  labelled?: boolean;
  /** Without one, the pin is a small dot, for maps with many. */
  icon?: IconName;
  tone?: 'green' | 'amber' | 'red' | 'grey';
}
