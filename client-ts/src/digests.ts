/**
 * Tells Ariel that two calls are the same, and nothing else about their values.
 *
 * Ariel sees the agent's key and could guess a call id, so neither can hide a digest of a phone number. Each digest is
 * keyed with a secret that Ariel never gets.
 */

import { isValues } from "./values.js";

let secretOfProcess: string | undefined;

/** Made on first use, since some runtimes give no random numbers while a module loads. */
export function processSecret(): string {
  return (secretOfProcess ??= crypto.randomUUID() + crypto.randomUUID());
}

export async function digest(secret: string, parts: unknown[]): Promise<Uint8Array> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(canonical(parts))));
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A model may give the same members in another order. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    isValues(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  );
}
