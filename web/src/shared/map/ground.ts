import L from 'leaflet';
import type { Schemas } from '../api';

/** Fills in only these three, as Leaflet's own templates throw at any other name in braces. */
function tileLayer(template: string): L.TileLayer {
  const layer = L.tileLayer(template);
  layer.getTileUrl = (tile) => template.replace(/\{([xyz])\}/g, (_, axis: 'x' | 'y' | 'z') => String(tile[axis]));
  return layer;
}

/** Lays the owner's tiles over a grid, which shows the map moving where there are none, and adds a scale. */
export function drawGround(map: L.Map, tiles: Schemas['MapSettings']): void {
  const grid = Object.assign(L.gridLayer(), { createTile: () => L.DomUtil.create('div', 'plain-tile') });
  grid.addTo(map);
  for (const template of [tiles.tile_url, tiles.label_url]) if (template) tileLayer(template).addTo(map);
  L.control.scale({ imperial: false }).addTo(map);
}
