/** What is asked and what is answered. The field names are the API's. */

import type { components } from "./api.js";
import { unavailable } from "./errors.js";

export type Schemas = components["schemas"];
/** Which data goes to whom, and why. Its terms name kinds of data, never the data itself. */
export type Flow = Schemas["FlowInput"];
export type Decision = Schemas["Decision"];
export type Outcome = Decision["decision"];
/** A question for the user. The `url` carries no authority. */
export type Question = Schemas["EscalationLink"];
export type ToolCall = Omit<Schemas["CheckInput"], "user_id">;
export type Check = Schemas["Check"];
export type Finding = Schemas["Finding"];
export type Values = Record<string, unknown>;

export const TERM_CHARACTERS = 500;

/** Ariel counts code points, where `length` counts UTF-16 units. */
export function fits(text: string): boolean {
  return text.length <= 2 * TERM_CHARACTERS && [...text].length <= TERM_CHARACTERS;
}

export function isTerm(value: unknown): value is string {
  return typeof value === "string" && fits(value) && !/[\p{Cc}\p{Cs}]/u.test(value) && /[\p{L}\p{N}]/u.test(value);
}

/** Whether this is an object as JSON makes them: no array, and no instance of a class. */
export function isValues(value: unknown): value is Values {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function readDecisions(answer: Values, count: number): Decision[] {
  const decisions = answer.decisions;
  if (!Array.isArray(decisions) || !decisions.every(hasOutcome)) throw unavailable("its answer is no decision");
  if (decisions.length !== count) throw unavailable("its answer does not match the request");
  return decisions as Decision[];
}

export function readCheck(answer: Values): Check {
  const hasFlow = (each: unknown) => hasOutcome(each) && isValues(each.flow);
  if (!hasOutcome(answer) || !Array.isArray(answer.decisions) || !answer.decisions.every(hasFlow)) {
    throw unavailable("its answer is no decision");
  }
  return answer as Check;
}

/** An escalation with no question must not pass for having nothing to wait for. */
export function questionOf({ escalation }: Decision | Check): Question {
  if (typeof escalation?.id !== "string" || typeof escalation.url !== "string") {
    throw unavailable("its answer is no decision");
  }
  return escalation;
}

function hasOutcome(value: unknown): value is Values {
  return isValues(value) && ["allow", "deny", "escalate"].includes(value.decision as string);
}
