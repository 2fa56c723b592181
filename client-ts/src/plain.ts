/** A call's arguments as JSON, whatever objects they were given as. */

import { isValues, type Values } from "./values.js";

const DEEPEST = 100;

/** Stands for a value that cannot be read. It is like no other, so no two calls share a one-time yes by it. */
export class Opaque {
  readonly likeness = crypto.randomUUID();
}

/** A member that is undefined is left out, as JSON leaves it out. */
export function mapValues(values: Values, change: (member: unknown) => unknown): Values {
  // Not by assignment, which would lose a member named __proto__.
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, member]) => (member === undefined ? [] : [[key, change(member)]])),
  );
}

export function plain(value: unknown): unknown {
  try {
    return convert(value, 0);
  } catch (error) {
    if (error instanceof RangeError) return new Opaque();
    throw error;
  }
}

function convert(value: unknown, depth: number): unknown {
  if (depth > DEEPEST) throw new RangeError("nested too deeply, or circular");
  const inner = (each: unknown) => convert(each, depth + 1);
  if (value === null || value === undefined) return null;
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value === "number" || typeof value === "bigint" || value instanceof URL) return String(value);
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, inner);
  if (value instanceof Uint8Array || value instanceof ArrayBuffer) return text(new Uint8Array(value));
  if (value instanceof Map) {
    const named = [...value.keys()].every((key) => typeof key === "string");
    return inner(named ? Object.fromEntries(value) : [...value]);
  }
  return isValues(value) ? mapValues(value, inner) : new Opaque();
}

function text(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
}
