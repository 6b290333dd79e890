import type { Schemas } from '../../shared/api';
import { inDatum } from '../../shared/map/datum';

/** Links that open each map app or its site. In another datum than its own, each would lead to the wrong street. */
export function navigationLinks(location: Schemas['Location'], address: string) {
  const written = (datum: Schemas['Datum']) => {
    const { lat, lng } = inDatum(location, datum);
    return { lat: lat.toFixed(6), lng: lng.toFixed(6) };
  };
  const [gcj, bd] = [written('gcj02'), written('bd09')];
  // A comma would end Amap's name.
  const name = encodeURIComponent(address.replaceAll(',', ' '));
  return {
    amap: `https://uri.amap.com/navigation?to=${gcj.lng},${gcj.lat},${name}&mode=car&coordinate=gaode&callnative=1&src=wuren`,
    tencent: `https://apis.map.qq.com/uri/v1/routeplan?type=drive&to=${name}&tocoord=${gcj.lat},${gcj.lng}&referer=wuren`,
    baidu: `https://api.map.baidu.com/marker?location=${bd.lat},${bd.lng}&title=${name}&content=${name}&coord_type=bd09ll&output=html&src=webapp.wuren.collector`,
  };
}
