/** Flows that are decided together, with no values. */

import { inboxFull, refusal } from "./errors.js";
import type { Request } from "./exchange.js";
import { type Flow, questionOf, readDecisions, type Schemas, unique } from "./values.js";

/** One request of a batch, with the tool's arguments that it stands for. */
export interface Item {
  flow: Flow;
  infer?: boolean;
  arguments?: string[];
}

export function batchOf(items: Item[], shared: Omit<Schemas["DecisionInput"], "flow">): Request {
  const body: Schemas["BatchInput"] = {
    requests: items.map(({ flow, infer }) => ({ flow, infer, ...shared })),
    together: true,
  };
  return {
    path: "v1/decisions/batch",
    body,

    questions(answer) {
      const decisions = readDecisions(answer, items.length);
      const denied = items.flatMap((item, index) => {
        const { decision, reason } = decisions[index]!;
        return decision === "deny" ? [{ ...item, reason }] : [];
      });
      // A full inbox is denied too, but the user has refused nothing.
      const refused = denied.filter(({ reason }) => reason !== "too_many_escalations");
      if (refused.length > 0) {
        const names = unique(refused.flatMap((item) => item.arguments ?? []));
        const advice = names.length > 0 ? ` You may call again without these arguments: ${names.join(", ")}.` : "";
        throw refusal(refused, advice, names);
      }
      const open = decisions.filter(({ decision }) => decision === "escalate").map(questionOf);
      const questions = [...new Map(open.map((question) => [question.id, question])).values()];
      if (denied.length > 0) throw inboxFull(questions.map(({ url }) => url));
      return questions;
    },

    outcome(answer) {
      const outcomes = readDecisions(answer, items.length).map(({ decision }) => decision);
      return outcomes.includes("deny") ? "deny" : outcomes.includes("escalate") ? "escalate" : "allow";
    },
  };
}
