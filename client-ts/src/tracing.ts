/** Finds the caller's trace with no import of OpenTelemetry. */

type Headers = Record<string, string>;

interface Registered {
  context?: { active(): unknown };
  propagation?: {
    inject(context: unknown, carrier: Headers, setter: { set(to: Headers, name: string, value: string): void }): void;
  };
}

// Where every copy of @opentelemetry/api 1.x keeps what the program has registered.
const API = Symbol.for("opentelemetry.js.api.1");

/** The active span, if there is one. Its baggage could hold personal data, and stays here. */
export function traceHeaders(): Headers {
  const { context, propagation } = (globalThis as { [API]?: Registered })[API] ?? {};
  const headers: Headers = {};
  if (context && propagation) {
    propagation.inject(context.active(), headers, {
      set(to, name, value) {
        if (name === "traceparent" || name === "tracestate") to[name] = value;
      },
    });
  }
  return headers;
}
