// The tests run against the Ariel at TEST_URL. tests/client/test_typescript.py starts it, and installs the package.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Ariel, type Flow, type Settings } from "ariel-client";

export const url = process.env.TEST_URL!;

export function flow(data_type = "phone number", data_recipient = "restaurant", purpose = "table reservation"): Flow {
  return { data_type, data_recipient, transmission_principle: purpose };
}

export const BOOKING = { sends: { phone: "phone number" }, to: "restaurant", purpose: "table reservation" };
export const CARD = "4111 1111 1111 1111";

export async function admin(method: string, path: string, body?: object): Promise<any> {
  const headers = { Authorization: `Bearer ${process.env.TEST_ADMIN_KEY}`, "Content-Type": "application/json" };
  const response = await fetch(`${url}/v1/${path}`, { method, headers, body: body && JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text && JSON.parse(text);
}

/** A new user, with a client whose requests are kept in `sent`. */
export async function person() {
  const id = `user-${crypto.randomUUID()}`;
  await admin("PUT", `users/${id}`, {});
  const { key } = await admin("POST", "keys", { role: "agent", name: "agent" });
  const sent: { headers: Record<string, string>; body: any }[] = [];
  const client = (settings: Settings = {}) =>
    new Ariel({
      url,
      key,
      userId: id,
      ...settings,
      fetch(address, init) {
        sent.push({ headers: init.headers as Record<string, string>, body: JSON.parse((init.body as string) ?? null) });
        return (settings.fetch ?? fetch)(address, init);
      },
    });
  const pending = async (): Promise<any[]> => (await admin("GET", `users/${id}/escalations`)).items;

  async function asked() {
    for (let tries = 0; tries < 1000; tries++) {
      const questions = await pending();
      if (questions.length > 0) return questions;
      await sleep(30);
    }
    assert.fail("no question came");
  }

  return {
    id, key, sent, client, pending, asked,
    ariel: client(),
    judge: (flow: Flow, judgment = "appropriate") => admin("POST", `users/${id}/judgments`, { flow, judgment }),
    decisions: async (): Promise<any[]> => (await admin("GET", `users/${id}/decisions`)).items,
    async answer(judgment = "appropriate", remember = true) {
      for (const question of await asked()) {
        await admin("POST", `escalations/${question.id}/judgment`, { judgment, remember });
      }
    },
  };
}

export async function thrown<Kind>(promise: Promise<unknown>, kind: new (...args: any[]) => Kind): Promise<Kind> {
  const error = await promise.then(() => "nothing was thrown", (error: unknown) => error);
  assert.ok(error instanceof kind, `expected ${kind.name}, got: ${error}`);
  return error;
}
