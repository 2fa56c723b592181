/** The client, for asking Ariel directly. */

import { batchOf } from "./batch.js";
import { CHECKS } from "./checks.js";
import { type CallOptions, Connection, type Settings } from "./connection.js";
import { ask, authorize, DEFAULT_WAIT } from "./exchange.js";
import { type Check, type Decision, type Flow, readCheck, readDecisions, type ToolCall } from "./values.js";

interface FlowOptions extends CallOptions {
  /** What the recipient is to the user, such as "dentist". */
  role?: string;
  /** The agent's own account of the request. It is stored and shown, and never decides. */
  context?: Record<string, unknown>;
}

export interface DecideOptions extends FlowOptions {
  /** Turns an inferred deny into a question. */
  ask?: boolean;
  /** False asks the user unless they have answered this very flow. */
  infer?: boolean;
  /** Decides and logs, but opens no question and uses no one-time yes. */
  dryRun?: boolean;
}

export interface AuthorizeOptions extends FlowOptions {
  /** How long the user has to answer a question. The default is 30. */
  waitSeconds?: number;
}

export class Ariel {
  /** @internal */
  readonly connection: Connection;

  constructor(settings: Settings = {}) {
    this.connection = new Connection(settings);
  }

  /** Gives Ariel's decision at once, whichever it is. */
  async decide(flow: Flow, options: DecideOptions = {}): Promise<Decision> {
    const shared = { ...this.#terms(options), ask: options.ask, dry_run: options.dryRun };
    const answer = await ask(this.connection, batchOf([{ flow, infer: options.infer }], shared), options);
    return readDecisions(answer, 1)[0]!;
  }

  /** Gives an allow, or throws `NotAllowed`. */
  async authorize(flow: Flow, options: AuthorizeOptions = {}): Promise<Decision> {
    const batch = batchOf([{ flow }], this.#terms(options));
    return readDecisions(await authorize(this.connection, batch, options.waitSeconds ?? DEFAULT_WAIT, options), 1)[0]!;
  }

  /** Puts a tool call to Ariel with its values, and gives the check at once, whichever its decision is. */
  async check(call: ToolCall, options: CallOptions = {}): Promise<Check> {
    const body = { ...call, user_id: this.connection.user(options) };
    return readCheck(await ask(this.connection, { path: CHECKS, body }, options));
  }

  #terms(options: FlowOptions) {
    return { user_id: this.connection.user(options), recipient_role: options.role, context: options.context };
  }
}
