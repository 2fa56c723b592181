/** Who receives a call's data, where its arguments say so. */

import { Refused } from "./errors.js";
import { carriesData, replace } from "./paths.js";
import { fits, isTerm, isValues, TERM_CHARACTERS, unique, type Values } from "./values.js";

// The members of an object such as {"emailAddress": {"address": "sam@example.com", "name": "Sam"}}.
const ADDRESS_KEY = /^(?:(e-?)?mail_?(address)?|address|phone_?(number)?|url|uri|handle|user_?name)$/i;
const NAME_KEY = /^((display|full|first|last)_?)?name$/i;
const EMAIL = /^[^\s@<>,;:"]{1,64}@[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+$/u;
const URL_PARTS = /^([a-z][a-z0-9+.-]*:\/\/)(?:[^/\\?#]*@)?([^/\\?#\s]+)([^?#]*)/i;

/** The recipients, and the values without them. One that is unusable refuses the call: it must not be skipped. */
export function takeRecipients(paths: readonly string[], values: Values): { to: string[]; rest: Values } {
  const found: unknown[] = [];
  const rest = replace(values, paths, (value) => (carriesData(value) ? take(value, found) : null)) as Values;
  const to = found.map((each) => (typeof each === "string" ? shortened(each) : each));
  if (to.length === 0 || !to.every(isTerm)) {
    throw new Refused(
      `Nothing was sent: the argument ${paths.join(" or ")} must name who receives the data, as a line ` +
        `of text of at most ${TERM_CHARACTERS} characters, an object with an address, or a list of those.`,
    );
  }
  return { to: unique(to), rest };
}

/** Moves the recipients to `found`, and returns what else the value holds. */
function take(value: unknown, found: unknown[]): unknown {
  if (Array.isArray(value)) return value.map((item) => take(item, found)).filter(carriesData);
  if (!isValues(value)) {
    found.push(value);
    return null;
  }
  const before = found.length;
  const rest = takeAddresses(value, found);
  if (found.length === before) found.push(null);
  return rest;
}

function takeAddresses(party: Values, found: unknown[]): Values {
  const rest: [string, unknown][] = [];
  for (const [key, member] of Object.entries(party)) {
    if (isValues(member)) {
      const inner = takeAddresses(member, found);
      if (carriesData(inner)) rest.push([key, inner]);
    } else if (ADDRESS_KEY.test(key) || (typeof member === "string" && EMAIL.test(member))) {
      const inner = carriesData(member) ? take(member, found) : null;
      if (carriesData(inner)) rest.push([key, inner]);
    } else if (!(NAME_KEY.test(key) && (typeof member === "string" || member === null))) {
      rest.push([key, member]);
    }
  }
  return Object.fromEntries(rest);
}

/** Ariel knows a URL without its query, so one that is too long for it loses that, and then its path. */
function shortened(recipient: string): string {
  const parts = fits(recipient) || /\s/.test(recipient) ? null : URL_PARTS.exec(recipient)?.slice(1);
  if (!parts) return recipient;
  return (fits(parts.join("")) ? parts : parts.slice(0, 2)).join("");
}
