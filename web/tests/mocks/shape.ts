// Holds a request to the fields that its vendor documents.
import assert from 'node:assert/strict';

/** In an object, a name that ends in `?` is optional. A list has one shape, for all of its items. */
export type Shape = RegExp | string | ((value: unknown) => boolean) | [Shape] | { [name: string]: Shape };

export const text = (longest: number): RegExp => new RegExp(`^.{1,${longest}}$`, 'su');
export const whole = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
export const positive = (value: unknown): boolean => whole(value) && value !== 0;
export const flag = (value: unknown): boolean => typeof value === 'boolean';

/** Throws at a field that is missing, unknown, null or badly formed. */
export function conform<T>(value: unknown, shape: Shape, path = 'request'): T {
  const wrong = `${path} cannot be ${JSON.stringify(value)}`;
  if (typeof shape === 'string') assert.ok(value === shape, wrong);
  else if (shape instanceof RegExp) assert.ok(typeof value === 'string' && shape.test(value), wrong);
  else if (typeof shape === 'function') assert.ok(shape(value), wrong);
  else if (Array.isArray(shape)) {
    assert.ok(Array.isArray(value) && value.length > 0, wrong);
    for (const item of value) conform(item, shape[0], `${path}[]`);
  } else {
    assert.ok(typeof value === 'object' && value !== null, wrong);
    const fields = new Map(Object.entries(value));
    for (const [key, inner] of Object.entries(shape)) {
      const name = key.replace(/\?$/, '');
      if (name === key || fields.has(name)) conform(fields.get(name), inner, `${path}.${name}`);
      fields.delete(name);
    }
    assert.ok(fields.size === 0, `${path} has no field ${[...fields.keys()].join(', ')}`);
  }
  return value as T;
}
