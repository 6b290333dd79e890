import { kindName } from '../../shared/vocabulary';
import { catalog } from '../catalog';

const WELL_KNOWN_KINDS = ['tea', 'mahjong', 'billiards', 'study'];

export function kindOptions(): { value: string; label: string }[] {
  const kinds = new Set([...WELL_KNOWN_KINDS, ...catalog.spaces.map((space) => space.kind)]);
  return [...kinds].map((kind) => ({ value: kind, label: kindName(kind) }));
}
