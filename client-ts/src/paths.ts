/**
 * Paths into a call's arguments, as Ariel reads them: `attendees.phone`.
 *
 * A path passes through lists, `*` stands for any one key, and a path takes in all that lies below it.
 */

import { isValues, unique } from "./values.js";

/** Zero and false say something. Null and what is empty do not. */
export function carriesData(value: unknown): boolean {
  if (typeof value === "string" || Array.isArray(value)) return value.length > 0;
  return isValues(value) ? Object.keys(value).length > 0 : value !== null && value !== undefined;
}

/** What is left of each path that leads through this key. A key may itself hold dots. */
export function below(paths: readonly string[], key: string): string[] {
  return paths.flatMap((path) =>
    unique([key, "*"]).flatMap((step) => (`${path}.`.startsWith(`${step}.`) ? [path.slice(step.length + 1)] : [])),
  );
}

export function valuesAt(value: unknown, path: string): unknown[] {
  if (path === "") return [value];
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (!isValues(value)) return [];
  return Object.entries(value).flatMap(([key, member]) => below([path], key).flatMap((rest) => valuesAt(member, rest)));
}

/** A copy with `change(value)` at these paths. A member that this leaves empty is dropped. */
export function replace(value: unknown, paths: readonly string[], change: (value: unknown) => unknown): unknown {
  if (paths.includes("")) return change(value);
  if (Array.isArray(value)) return value.map((item) => replace(item, paths, change)).filter(carriesData);
  if (!isValues(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      const rests = below(paths, key);
      if (rests.length === 0) return [[key, member]];
      const changed = replace(member, rests, change);
      return carriesData(changed) ? [[key, changed]] : [];
    }),
  );
}
