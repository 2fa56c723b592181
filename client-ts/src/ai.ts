/** Guards for the tools of the Vercel AI SDK. They are known by their shape, so `ai` is no dependency. */

import { Refused } from "./errors.js";
import type { Guard } from "./guard.js";

/** What the SDK gives a tool beside its input. */
export interface Execution {
  toolCallId: string;
  abortSignal?: AbortSignal;
  /** The run's context in version 6. */
  experimental_context?: any;
  /** The tool's context in version 7. */
  context?: any;
}

export interface Roster<Name extends string> {
  /** Tools that send nothing personal. Every other one needs a guard. */
  unguarded?: readonly Name[];
  /** Finds whose data a call handles. Without it, that is the client's own user. */
  userId?: (execution: Execution) => string | undefined;
}

type Execute = (input: any, execution: any) => unknown;
interface Tool {
  inputSchema?: unknown;
  execute?: Execute;
  /** In version 7, a tool that calls others is replaced by what `bind` gives. */
  experimental_toolCaller?: { type: string; bind?: (tools: any) => any };
}

const LONGEST_OFFER = 4000;

/** Gives copies of the tools that ask Ariel first. Anything but yes becomes a tool error, which the model reads. */
export function guardTools<Tools extends Record<string, Tool>>(
  tools: Tools,
  guards: { [Name in keyof Tools]?: Guard },
  { unguarded = [], userId }: Roster<NoInfer<keyof Tools & string>> = {},
): Tools {
  if (!Array.isArray(unguarded)) throw new TypeError("unguarded takes a list of tool names");
  const entries = Object.entries(tools).map(([name, tool]) => {
    const guard = Object.hasOwn(guards, name) ? guards[name] : undefined;
    if (unguarded.includes(name)) {
      if (guard) throw new TypeError(`${name} has a guard and is also listed as unguarded.`);
      return [name, tool];
    }
    if (!guard) throw new TypeError(`${name} cannot run: it has no guard and is not listed as unguarded.`);
    if (!tool.execute) throw new TypeError(`${name} has no execute function, so a guard cannot stop it.`);

    // The call's id is not passed on: models repeat ids, and each run must use up its own one-time yes.
    const check = (input: object, execution: Execution) =>
      guard
        .check(name, input, { signal: execution.abortSignal, ...(userId && { userId: userId(execution) }) })
        .catch((error: unknown) => Promise.reject(error instanceof Refused ? withOffer(error) : error));
    return [name, guarded(tool, check)];
  });
  return Object.fromEntries(entries);
}

function guarded(tool: Tool, check: (input: object, execution: Execution) => Promise<unknown>): Tool {
  // Spreading would drop what is not enumerable, such as `experimental_toolCaller`.
  const fields = Object.getOwnPropertyDescriptors(tool);
  const caller = tool.experimental_toolCaller;
  if (tool.execute) fields.execute = { value: after(check, tool, tool.execute), enumerable: true };
  if (caller?.bind) {
    fields.experimental_toolCaller = { value: { ...caller, bind: (tools) => guarded(caller.bind!(tools), check) } };
  }
  return Object.create(Object.getPrototypeOf(tool), fields);
}

/** The SDK streams a tool only if `execute` returns an iterable at once, which is before the check has ended. */
function after(check: Execute, tool: Tool, execute: Execute): Execute {
  if (Object.prototype.toString.call(execute) === "[object AsyncGeneratorFunction]") {
    return async function* (input, execution) {
      await check(input, execution);
      yield* execute.call(tool, input, execution) as AsyncIterable<unknown>;
    };
  }
  return async (input, execution) => {
    await check(input, execution);
    const result = execute.call(tool, input, execution);
    if (!(Symbol.asyncIterator in Object(result))) return result;
    let last;
    for await (last of result as AsyncIterable<unknown>);
    return last;
  };
}

/** The model reads only the message, so that gains what is left of the arguments that were trimmed. */
function withOffer(refused: Refused): Refused {
  const left = Object.entries(refused.trimmed ?? {}).filter(([name]) => refused.arguments.includes(name));
  const offer = JSON.stringify(Object.fromEntries(left));
  if (left.length === 0 || offer.length > LONGEST_OFFER) return refused;
  return new Refused(`${refused.message} Without it, they are: ${offer}`, refused.arguments, refused.trimmed);
}
