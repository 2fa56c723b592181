export { Ariel } from "./client.js";
export type { AuthorizeOptions, DecideOptions } from "./client.js";
export type { CallOptions, Settings } from "./connection.js";
export { Misconfigured, NotAllowed, Refused, StillWaiting, Unanswered, Unavailable } from "./errors.js";
export { Guard } from "./guard.js";
export type { CheckOptions, Declaration } from "./guard.js";
export type { Check, Decision, Finding, Flow, Question, ToolCall } from "./values.js";
