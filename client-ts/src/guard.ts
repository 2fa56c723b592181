/** The check before each call of a tool. */

import { batchOf, type Item } from "./batch.js";
import { checkOf } from "./checks.js";
import type { Ariel } from "./client.js";
import type { CallOptions, Connection } from "./connection.js";
import { type Declaration, type Declared, readDeclaration } from "./declaration.js";
import { digest, hex, processSecret } from "./digests.js";
import { NotAllowed, Refused } from "./errors.js";
import { ask, authorize, type Request } from "./exchange.js";
import { below, carriesData, replace, valuesAt } from "./paths.js";
import { mapValues, plain } from "./plain.js";
import { takeRecipients } from "./recipients.js";
import { isValues, unique, type Values } from "./values.js";

export type { Declaration };

export interface CheckOptions extends CallOptions {
  /** Checks with the same id and arguments are one call, so they share a one-time yes. */
  callId?: string;
  waitSeconds?: number;
}

const BATCH_REQUESTS = 100;
const VERBS = { allow: "allow", deny: "deny", escalate: "ask about" };

/**
 * Lets a call through only if the user allows all the data in it.
 *
 * Without `read`, an argument that is not in `sends`, nor the recipient, nor `notPersonal`, is asked about as
 * TOOL.ARGUMENT and never inferred.
 */
export class Guard {
  readonly #connection: Connection;
  readonly #declared: Declared;

  constructor(client: Ariel, declaration: Declaration) {
    this.#connection = client.connection;
    this.#declared = readDeclaration(declaration);
  }

  /** Resolves if the call may run, or throws `NotAllowed`. */
  async check(tool: string, args: object, options: CheckOptions = {}): Promise<void> {
    if (!this.#declared.enforce) return this.#shadow(tool, args, options);
    const values = valuesOf(args);
    const request = await this.#request(tool, values, options);
    if (!request) return;
    // The key covers the values, since a model may use one call id for different calls.
    const key = options.callId ? hex(await digest(processSecret(), [options.callId, values, request.body])) : undefined;
    await authorize(this.#connection, request, options.waitSeconds ?? this.#declared.waitSeconds, options, key);
  }

  /** Guards a function that takes one object of arguments. Its second parameter is then the check's options. */
  wrap<Args extends object, Result>(
    tool: string,
    run: (args: Args) => Result,
  ): (args: Args, options?: CheckOptions) => Promise<Awaited<Result>> {
    return async (args, options): Promise<Awaited<Result>> => {
      await this.check(tool, args, options);
      return await run(args);
    };
  }

  /** Throws a `TypeError` if the declaration names an argument that the tool lacks. */
  verify(tool: string, parameters: readonly string[]): void {
    const lacking = this.#declared.paths.filter((path) => !parameters.some((name) => below([path], name).length > 0));
    if (lacking.length > 0) throw new TypeError(`${tool} has no argument named ${unique(lacking).sort().join(", ")}`);
  }

  async #shadow(tool: string, args: object, options: CallOptions): Promise<void> {
    let verdict;
    try {
      const request = await this.#request(tool, valuesOf(args), options);
      const outcome = request ? request.outcome(await ask(this.#connection, request, options)) : "allow";
      verdict = `Ariel would ${VERBS[outcome]} it`;
    } catch (error) {
      if (!(error instanceof NotAllowed)) throw error;
      verdict =
        error instanceof Refused
          ? "the guard would refuse its recipients or its size"
          : `Ariel could not be asked (${error.name})`;
    }
    console.warn(`SHADOW MODE, NOTHING IS ENFORCED: ${JSON.stringify(tool)} runs; ${verdict}.`);
  }

  /** Null if there is nothing to ask about. */
  async #request(tool: string, values: Values, options: CallOptions): Promise<Request | null> {
    const declared = this.#declared;
    const { to, rest } = declared.recipientPaths.length
      ? takeRecipients(declared.recipientPaths, values)
      : { to: declared.recipient ? [declared.recipient] : [], rest: values };
    const items = declared.read ? [] : this.#items(tool, values, rest, to);
    if (!carriesData(declared.read ? values : items)) return null;

    const user = this.#connection.user(options);
    const shared = { user_id: user, recipient_role: declared.role, dry_run: !declared.enforce };
    if (!declared.read) {
      const present = Object.fromEntries(Object.entries(values).filter(([, value]) => carriesData(value)));
      const call = hex(await this.#connection.digestOfCall(user, tool, to, present));
      return batchOf(items, { ...shared, context: { tool }, call });
    }
    return checkOf(this.#connection, {
      ...shared,
      tool,
      arguments: values,
      ...(to.length ? { to } : { server: { name: tool } }),
      purpose: declared.purpose,
      sends: Object.fromEntries(declared.sends),
      not_personal: declared.notPersonal,
      data_subject: declared.subject,
      data_sender: declared.sender,
      show: declared.show,
    });
  }

  #items(tool: string, values: Values, rest: Values, to: string[]): Item[] {
    const { sends, notPersonal, purpose, subject, sender } = this.#declared;
    const sent = [...sends]
      .filter(([path]) => valuesAt(values, path).some(carriesData))
      .flatMap(([path, types]) => types.map((type) => ({ path, type, infer: true })));
    // Named by the argument alone: a key further down may be a value, as in {"555-0100": "Sam"}.
    const undeclared = replace(rest, [...sends.keys(), ...notPersonal], () => null) as Values;
    for (const name of Object.keys(undeclared).sort()) {
      if (carriesData(undeclared[name])) sent.push({ path: name, type: `${tool}.${name}`, infer: false });
    }

    // One request for each flow: a one-time answer would not cover a second.
    const items = new Map<string, Required<Item>>();
    const terms = { transmission_principle: purpose, data_subject: subject, data_sender: sender };
    for (const { path, type, infer } of sent) {
      for (const recipient of to) {
        const key = JSON.stringify([type, recipient].map((term) => term.toLowerCase().trim()));
        const flow = { data_type: type, data_recipient: recipient, ...terms };
        const same = items.get(key) ?? { flow, infer, arguments: [] };
        items.set(key, { flow: same.flow, infer: same.infer && infer, arguments: [...same.arguments, path] });
        if (items.size > BATCH_REQUESTS) {
          throw new Refused(
            `Nothing was sent: one call can share at most ${BATCH_REQUESTS} pieces of data, ` +
              "counted for each recipient. Call again with fewer recipients or arguments.",
          );
        }
      }
    }
    return [...items.values()];
  }
}

/** Anything else could hold data that has no name to be declared by. */
function valuesOf(args: object): Values {
  if (!isValues(args)) throw new Refused("Nothing was sent: the arguments must be a JSON object.");
  return mapValues(args, plain);
}
