// Writes src/api.ts from the OpenAPI file. With --check, fails if that would change it.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const USED = ["BatchInput", "CheckInput", "Decisions", "Check", "Escalation"];
const COMMAND = "npm --prefix client-ts run types";
const target = new URL("../src/api.ts", import.meta.url);

// Prose is left out, so that a reworded description is no drift.
const withoutProse = (key, value) =>
  (key === "description" && typeof value === "string") || key === "examples" ? undefined : value;
const spec = JSON.parse(readFileSync(new URL("../../openapi/openapi.json", import.meta.url), "utf8"), withoutProse);
const all = spec.components.schemas;
// Of a question, the client reads only its status.
all.Escalation = { type: "object", required: ["status"], properties: { status: all.Escalation.properties.status } };

const names = new Set(USED);
for (const name of names) {
  if (!all[name]) throw new Error(`The OpenAPI file has no schema named ${name}.`);
  for (const [, other] of JSON.stringify(all[name]).matchAll(/"#\/components\/schemas\/([^"]+)"/g)) names.add(other);
}
const schemas = Object.fromEntries([...names].sort().map((name) => [name, all[name]]));
const types = await openapiTS(
  { openapi: spec.openapi, info: spec.info, components: { schemas } },
  { defaultNonNullable: false },
);
const text = `// Generated from openapi/openapi.json by \`${COMMAND}\`.\n\n${astToString(types, { formatOptions: { removeComments: true } })}`;

if (!process.argv.includes("--check")) {
  writeFileSync(target, text);
} else if (readFileSync(target, "utf8") !== text) {
  console.error(`client-ts/src/api.ts differs from the OpenAPI file. Run: ${COMMAND}`);
  process.exitCode = 1;
}
