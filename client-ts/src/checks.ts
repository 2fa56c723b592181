/** A whole tool call, put to Ariel with its values. */

import type { Connection } from "./connection.js";
import { canonical } from "./digests.js";
import { inboxFull, type NotAllowed, refusal, Refused } from "./errors.js";
import type { Request } from "./exchange.js";
import { mapValues, Opaque } from "./plain.js";
import { type Check, isValues, questionOf, readCheck, type Schemas, type Values } from "./values.js";

export const CHECKS = "v1/checks";
const RECIPIENTS = 50;
const TOOL_CHARACTERS = 200;
// Ariel takes a body of 1 MiB, and reads 100,000 characters of it.
const ARGUMENT_BYTES = 900_000;
const STRING_CUTS = [Infinity, 100_000, 10_000, 1_000, 100];
const UNREAD = "unread content";

/** What cannot be sent for reading is declared as unread, so that it is never let through unasked. */
export async function checkOf(connection: Connection, call: Schemas["CheckInput"]): Promise<Request> {
  if ((call.to ?? []).length > RECIPIENTS) {
    throw new Refused(`Nothing was sent: one call can have at most ${RECIPIENTS} recipients. Call again with fewer.`);
  }
  const body = { ...call, tool: call.tool.slice(0, TOOL_CHARACTERS), arguments: shortEnough(call.arguments) };
  const whole = JSON.stringify(body.arguments) === JSON.stringify(call.arguments);
  if (!whole) {
    // A one-time yes is for the values that Ariel saw, so these stand for the rest. Numbers raise no finding.
    body.arguments[UNREAD] = [...(await connection.digestOfCall(call.arguments)).slice(0, 16)];
    body.sends = { ...call.sends, [UNREAD]: [UNREAD] };
  }
  return {
    path: CHECKS,
    body,
    questions(answer) {
      const check = readCheck(answer);
      if (check.decision === "deny") throw denial(check, whole ? body.arguments : null);
      return check.decision === "allow" ? [] : [questionOf(check)];
    },
    outcome: (answer) => readCheck(answer).decision,
  };
}

/** Nothing is offered in place of arguments that Ariel saw only a part of. */
function denial(check: Check, values: Values | null): NotAllowed {
  const denied = check.decisions.filter(({ decision }) => decision === "deny");
  const refused = denied.filter(({ reason }) => reason !== "too_many_escalations");
  if (denied.length > 0 && refused.length === 0) return inboxFull([]);
  if (!values) return refusal(refused, "", []);
  const changed = Object.keys(values).filter((name) => canonical(check.trimmed?.[name]) !== canonical(values[name]));
  const advice = changed.length > 0 ? ` You may call again without what is not allowed in: ${changed.join(", ")}.` : "";
  return refusal(refused, advice, changed, check.trimmed);
}

function shortEnough(values: Values): Values {
  for (const longest of STRING_CUTS) {
    const cut = mapValues(values, (member) => readable(member, longest));
    if (new TextEncoder().encode(JSON.stringify(cut)).length <= ARGUMENT_BYTES) return cut;
  }
  throw new Refused("Nothing was sent: the arguments hold too many values to be checked. Call again with fewer.");
}

function readable(value: unknown, longest: number): unknown {
  if (isValues(value)) return mapValues(value, (member) => readable(member, longest));
  if (Array.isArray(value)) return value.map((item) => readable(item, longest));
  if (value instanceof Opaque) return true; // Present, for a path in `sends`, and no text.
  return typeof value === "string" ? value.slice(0, longest) : value;
}
