/** The settings, and one request over HTTP with its retries. Times are in seconds. */

import { digest, processSecret } from "./digests.js";
import { misconfigured, unavailable } from "./errors.js";
import { traceHeaders } from "./tracing.js";
import { isValues, type Values } from "./values.js";

export interface Settings {
  /** The default is ARIEL_URL. */
  url?: string;
  /** The default is ARIEL_KEY. */
  key?: string;
  /** The default is ARIEL_USER_ID. */
  userId?: string;
  /** Binds a one-time yes to its call. The default is ARIEL_CALL_SECRET, or else a random one for this process. */
  callSecret?: string;
  /** For each attempt. The default is 10. */
  timeoutSeconds?: number;
  /** Carries every request. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface CallOptions {
  /** Whose data it is, if not the client's own user's. */
  userId?: string;
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** For a program without OpenTelemetry, whose active span is passed on by itself. */
  traceparent?: string;
}

interface Send {
  path: string;
  body?: object;
  idempotencyKey?: string;
  /** How long Ariel is asked to hold its answer. */
  held?: number;
}

type Reply = { response: Response; text: string } | { failure: string };

const ATTEMPTS = 3;
export const FIRST_PAUSE = 0.1;
export const LONGEST_PAUSE = 2;
const LONGEST_TIMEOUT = 86_400;
const TRACEPARENT = /^[\da-f]{2}-[\da-f]{32}-[\da-f]{16}-[\da-f]{2}$/;

export class Connection {
  readonly #url: URL;
  readonly #key: string;
  readonly #userId: string | undefined;
  readonly #callSecret: string | undefined;
  readonly #timeout: number;
  readonly #fetch: NonNullable<Settings["fetch"]>;

  constructor(settings: Settings) {
    this.#key = required(settings.key, "key");
    if (!/^[ -~]+$/.test(this.#key)) throw misconfigured("the key must be printable ASCII");
    this.#url = address(required(settings.url, "url"));
    this.#userId = "userId" in settings ? settings.userId : variable("ARIEL_USER_ID");
    this.#callSecret = settings.callSecret || variable("ARIEL_CALL_SECRET");
    this.#timeout = settings.timeoutSeconds ?? 10;
    if (!(typeof this.#timeout === "number" && this.#timeout > 0 && this.#timeout <= LONGEST_TIMEOUT)) {
      throw misconfigured(`timeoutSeconds must be above 0, and at most ${LONGEST_TIMEOUT}`);
    }
    // Called as a plain function: a browser's fetch refuses to be a method.
    this.#fetch = (url, init) => (settings.fetch ?? fetch)(url, init);
  }

  /** An id that is given but empty or undefined is an error: it must not fall back to another person's. */
  user(options: CallOptions): string {
    const chosen = "userId" in options ? options.userId : this.#userId;
    if (!chosen) throw misconfigured("pass a userId that is not empty, or set ARIEL_USER_ID");
    return chosen;
  }

  digestOfCall(...parts: unknown[]): Promise<Uint8Array> {
    return digest(this.#callSecret || processSecret(), parts);
  }

  async send(request: Send, options: CallOptions): Promise<Values> {
    // A poll is not retried here: that would start its wait again, past the deadline.
    const attempts = request.held ? 1 : ATTEMPTS;
    for (let attempt = 1; ; attempt++) {
      const reply = await this.#attempt(request, options);
      if ("response" in reply && !mayPass(reply.response.status)) return content(reply.response, reply.text);
      const asked = "response" in reply ? Number(reply.response.headers.get("Retry-After")) || 0 : 0;
      const seconds = Math.max(asked, FIRST_PAUSE * 2 ** (attempt - 1) * (0.5 + Math.random() / 2));
      if (attempt === attempts || seconds > LONGEST_PAUSE) {
        throw unavailable("response" in reply ? `status ${reply.response.status}` : reply.failure);
      }
      await pause(seconds, options.signal);
    }
  }

  async #attempt({ path, body, idempotencyKey, held = 0 }: Send, { signal, traceparent }: CallOptions): Promise<Reply> {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const init: RequestInit = {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        Authorization: `Bearer ${this.#key}`,
        "Content-Type": "application/json",
        ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
        ...(traceparent && TRACEPARENT.test(traceparent) ? { traceparent } : traceHeaders()),
      },
      // A redirect would take the call's values to another address.
      redirect: "manual",
      signal: attempt.signal,
    };
    const end = () => attempt.abort();
    const timer = setTimeout(end, (this.#timeout + held) * 1000);
    signal?.addEventListener("abort", end);
    try {
      const response = await this.#fetch(new URL(path, this.#url).href, init);
      return { response, text: await response.text() };
    } catch {
      signal?.throwIfAborted();
      return { failure: attempt.signal.aborted ? "time-out" : "no connection" };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
    }
  }
}

/** Ends early if the signal is aborted. The request that follows then throws its reason. */
export function pause(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, Math.max(0, seconds) * 1000);
    signal?.addEventListener("abort", end);
  });
}

function mayPass(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

function content(response: Response, text: string): Values {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    parsed = null;
  }
  if (!response.ok) {
    throw misconfigured(`status ${response.status}: ${(isValues(parsed) && parsed.detail) || response.statusText}`);
  }
  if (!isValues(parsed)) throw unavailable("its answer is no JSON object");
  return parsed;
}

function variable(name: string): string | undefined {
  return (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name];
}

function required(given: string | undefined, name: string): string {
  const variableName = `ARIEL_${name.toUpperCase()}`;
  const value = (given ?? variable(variableName))?.trim();
  if (!value) throw misconfigured(`pass ${name} or set ${variableName}`);
  return value;
}

function address(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.username || url.password) {
    throw misconfigured("the url must be an http:// or https:// address, with no user or password");
  }
  // Without the slash, a route would replace the last part of a path prefix.
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}
