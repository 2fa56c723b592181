/** What a tool shares, as its integrator declares it. */

import { DEFAULT_WAIT } from "./exchange.js";
import { isTerm, isValues, TERM_CHARACTERS } from "./values.js";

type Several = string | readonly string[];

export interface Declaration {
  /** For each argument or path, its data type or several. */
  sends?: Record<string, Several>;
  /** The recipient, or the arguments or paths that hold the recipients. With `read`, Ariel can work them out. */
  to?: string | { argument: Several };
  /** Why it is sent. */
  purpose: string;
  /** Arguments or paths that are not asked about. */
  notPersonal?: Several;
  /** What the recipients are to the user, such as "dentist". */
  role?: string;
  /** Whose data it is. The default is "user". */
  subject?: string;
  /** Who sends it. The default is "agent". */
  sender?: string;
  /** How long the user has to answer a question. The default is 30. */
  waitSeconds?: number;
  /** Sends the values to Ariel, which looks for personal data in them. */
  read?: boolean;
  /** Lets the user read the values in Ariel's question. */
  show?: boolean;
  /** False is shadow mode: every call runs, and Ariel only logs what it would have said. */
  enforce?: boolean;
}

export type Declared = ReturnType<typeof readDeclaration>;

/** Fills in the defaults. Throws a `TypeError` for a declaration that could not be kept to. */
export function readDeclaration(declaration: Declaration) {
  const {
    sends: given = {}, to, purpose, notPersonal: harmless = [], role, subject = "user", sender = "agent",
    waitSeconds = DEFAULT_WAIT, read = false, show = false, enforce = true, ...unknown
  } = declaration;
  const [misspelt] = Object.keys(unknown);
  demand(misspelt === undefined, `a guard has no option named ${misspelt}`);
  demand(isValues(given), "sends must be an object");

  const sends = new Map(Object.entries(given).map(([path, types]) => [path, several(types)]));
  const notPersonal = several(harmless);
  const recipient = typeof to === "string" ? to : undefined;
  const recipientPaths = typeof to === "string" ? [] : several(to?.argument ?? []);
  const paths = [...sends.keys(), ...notPersonal, ...recipientPaths];

  const terms: [string, unknown[]][] = [...sends].map(([path, types]) => [`sends["${path}"]`, types]);
  terms.push(["purpose", [purpose]], ["subject", [subject]], ["sender", [sender]]);
  if (recipientPaths.length === 0 && !(read && to === undefined)) terms.push(["to", [recipient]]);
  if (role !== undefined) terms.push(["role", [role]]);
  for (const [name, values] of terms) {
    const problem = `${name} must be a line of text, not blank, of at most ${TERM_CHARACTERS} characters`;
    demand(values.length > 0 && values.every(isTerm), problem);
  }
  const both = notPersonal.filter((path) => sends.has(path));
  demand(both.length === 0, `both in sends and in notPersonal: ${both.join(", ")}`);
  demand(paths.every((path) => typeof path === "string" && path !== ""), "an argument's name must not be empty");
  // A setting such as the text "false" must neither send values nor switch the guard off.
  demand([read, show, enforce].every((flag) => typeof flag === "boolean"), "read, show and enforce must be booleans");
  demand(read || !show, "show needs read: without it, Ariel gets no text to show");

  return {
    sends, notPersonal, recipient, recipientPaths, paths,
    purpose, role, subject, sender, waitSeconds, read, show, enforce,
  };
}

function several(given: Several): string[] {
  return [given].flat();
}

function demand(holds: boolean, problem: string): void {
  if (!holds) throw new TypeError(problem);
}
