/** Every outcome but yes. A message is written for the model, and holds nothing of the user's history. */

/** The data must not be sent. */
export class NotAllowed extends Error {
  override name = "NotAllowed";
}

/** The answer is no. `arguments` names those that a guarded call must leave out, or, if they were read, change. */
export class Refused extends NotAllowed {
  override name = "Refused";
  readonly arguments: readonly string[];
  // Private, since loggers print an error's own fields.
  readonly #trimmed: Record<string, unknown> | null;

  constructor(message: string, names: readonly string[] = [], trimmed: Record<string, unknown> | null = null) {
    super(message);
    this.arguments = names;
    this.#trimmed = trimmed;
  }

  /** The arguments that were read, without what is not allowed. It is an offer, and must be checked too. */
  get trimmed(): Record<string, unknown> | null {
    return this.#trimmed;
  }
}

/** The user has yet to answer. `links` lead to the questions, and carry no authority. */
export class StillWaiting extends NotAllowed {
  override name = "StillWaiting";
  readonly links: readonly string[];

  constructor(message: string, links: readonly string[] = []) {
    super(message);
    this.links = links;
  }
}

/** The question expired or was cancelled during the wait. Another call asks it anew. */
export class Unanswered extends NotAllowed {
  override name = "Unanswered";
}

/** Ariel could not be reached, failed, or gave an answer that is no decision. */
export class Unavailable extends NotAllowed {
  override name = "Unavailable";
}

/** The address, key, user or declaration is wrong, so trying again will not help. */
export class Misconfigured extends NotAllowed {
  override name = "Misconfigured";
}

interface Denial {
  flow: { data_type: string; data_recipient: string };
  reason: string;
}

export function refusal(denials: Denial[], advice: string, names: string[], trimmed?: Refused["trimmed"]): Refused {
  const who = denials.every(({ reason }) => reason === "rule") ? "a rule of this service" : "the user";
  const what = [...new Set(denials.map(({ flow }) => `${flow.data_type} with ${flow.data_recipient}`))].join(", ");
  return new Refused(
    `Nothing was sent: ${who} does not allow sharing ${what}.${advice} Do not pass that data in any other way.`,
    names,
    trimmed,
  );
}

export function stillWaiting(links: string[]): StillWaiting {
  return new StillWaiting(
    `Nothing was sent yet: the user must first answer at ${links.join(" and ")} . ` +
      "Tell them so, and make the same call again once they have answered.",
    links,
  );
}

export function inboxFull(links: string[]): StillWaiting {
  return new StillWaiting(
    "Nothing was sent: the user has too many open questions to be asked another. " +
      "Tell them so, and make the same call again once they have answered those.",
    links,
  );
}

export function unanswered(status: string): Unanswered {
  return new Unanswered(
    `Nothing was sent: the question to the user was closed without an answer (${status}). ` +
      "That is no refusal. The same call would ask them again.",
  );
}

export function unavailable(cause: string): Unavailable {
  return new Unavailable(`Nothing was sent: the privacy service is unavailable (${cause}). Try again later.`);
}

export function misconfigured(cause: string): Misconfigured {
  return new Misconfigured(`Nothing was sent: the privacy check is set up wrongly (${cause}). Retrying will not help.`);
}
