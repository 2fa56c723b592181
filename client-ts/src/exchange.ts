/** Asks Ariel, waits for the user, and asks again. Times are in seconds. */

import { type CallOptions, type Connection, FIRST_PAUSE, LONGEST_PAUSE, pause } from "./connection.js";
import { stillWaiting, unanswered, Unavailable } from "./errors.js";
import type { Outcome, Question, Schemas, Values } from "./values.js";

export const DEFAULT_WAIT = 30;
const LONGEST_POLL = 25; // Under the idle time-outs of common proxies.
const ROUND = 2; // Several questions share these seconds, so that a no to any of them is soon seen.

/** A batch of decisions, or a check. */
export interface Request {
  path: string;
  body: object;
  /** Empty only if all is allowed. A refusal throws, whatever else is open. */
  questions(answer: Values): Question[];
  outcome(answer: Values): Outcome;
}

const now = () => performance.now() / 1000;

export function ask(
  connection: Connection,
  { path, body }: Pick<Request, "path" | "body">,
  options: CallOptions,
  idempotencyKey: string = crypto.randomUUID(),
): Promise<Values> {
  return connection.send({ path, body, idempotencyKey }, options);
}

/** Returns only an answer that allows all. An approved question is no allow, so it always ends by asking. */
export async function authorize(
  connection: Connection,
  request: Request,
  seconds: number,
  options: CallOptions,
  idempotencyKey: string = crypto.randomUUID(),
): Promise<Values> {
  const deadline = now() + Number(seconds);
  let earlier: Question[] = [];
  for (;;) {
    const answer = await ask(connection, request, options, idempotencyKey);
    const questions = request.questions(answer);
    if (questions.length === 0) return answer;
    if (!(now() < deadline)) throw stillWaiting(questions.map(({ url }) => url));
    if (questions.some(({ id }) => earlier.some((each) => each.id === id))) {
      await pause(Math.min(FIRST_PAUSE, deadline - now()), options.signal);
    }
    await wait(connection, questions, deadline, options);
    earlier = questions;
  }
}

/** Ends when all are approved, one is denied, or the time is up. */
async function wait(connection: Connection, questions: Question[], deadline: number, options: CallOptions) {
  const pending = [...questions];
  for (let question; now() < deadline && (question = pending.shift()); ) {
    const turn = pending.length > 0 ? Math.max(ROUND / (pending.length + 1), FIRST_PAUSE) : LONGEST_POLL;
    const status = await poll(connection, question, Math.max(0.001, Math.min(turn, deadline - now())), options);
    if (status === "unavailable") {
      // Questions outlive a restart of Ariel, so the wait does too.
      await pause(Math.min(LONGEST_PAUSE / 4, deadline - now()), options.signal);
    }
    if (status === "expired" || status === "cancelled") throw unanswered(status);
    if (status === "pending" || status === "unavailable") pending.push(question);
    else if (status !== "approved") return;
  }
}

async function poll(connection: Connection, { id }: Question, held: number, options: CallOptions) {
  const path = `v1/escalations/${encodeURIComponent(id)}?wait=${held.toFixed(3)}`;
  try {
    return ((await connection.send({ path, held }, options)) as Schemas["Escalation"]).status;
  } catch (error) {
    if (error instanceof Unavailable) return "unavailable";
    throw error;
  }
}
