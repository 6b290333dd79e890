// A phone gives WGS-84, and China's maps are drawn some hundred metres off it, in GCJ-02 or BD-09.
import gcoord from 'gcoord';
import type { Schemas } from '../api';

type Location = Schemas['Location'];
type Datum = Schemas['Datum'];

const SYSTEMS = { wgs84: gcoord.WGS84, gcj02: gcoord.GCJ02, bd09: gcoord.BD09 };

/** The same place. */
export function inDatum(location: Location, datum: Datum): Required<Location> {
  const [lng, lat] = gcoord.transform([location.lng, location.lat], SYSTEMS[location.datum ?? 'wgs84'], SYSTEMS[datum]);
  return { lat, lng, datum };
}
