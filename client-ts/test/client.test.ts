import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { context, propagation, trace } from "@opentelemetry/api";
import { NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import { Ariel, Guard, Misconfigured, Refused, StillWaiting, Unanswered, Unavailable } from "ariel-client";
import { admin, BOOKING, CARD, flow, person, thrown, url } from "./support.js";

async function serve(t: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const replying = (body: unknown, init?: ResponseInit) => async () => Response.json(body, init);

test("decide gives each outcome at once, and a change of mind binds the next call", async () => {
  const user = await person();
  assert.equal((await user.ariel.decide(flow(), { dryRun: true })).escalation, null);
  assert.match((await user.ariel.decide(flow())).escalation!.url, /^http/);
  await user.answer();
  const allowed = await user.ariel.decide(flow(), { role: "restaurant", context: { task: "dinner" } });
  assert.deepEqual([allowed.decision, allowed.recipient_role], ["allow", "restaurant"]);
  await user.judge(flow(), "inappropriate");
  assert.equal((await user.ariel.decide(flow())).decision, "deny");
});

test("check gives the findings at once", async () => {
  const { ariel } = await person();
  const check = await ariel.check({ tool: "pay", to: ["shop"], purpose: "paying", arguments: { card: CARD } });
  assert.deepEqual([check.decision, check.findings[0].category], ["escalate", "payment"]);
});

test("authorize waits for a yes, a no or a cancellation", async () => {
  const user = await person();
  const [decision] = await Promise.all([user.ariel.authorize(flow()), user.answer("appropriate", false)]);
  assert.equal(decision.decision, "allow");

  const cancelled = thrown(user.ariel.authorize(flow()), Unanswered);
  await admin("DELETE", `escalations/${(await user.asked())[0].id}`);
  await cancelled;

  await Promise.all([thrown(user.ariel.authorize(flow()), Refused), user.answer("inappropriate")]);
});

test("the same call goes through after a late yes", async () => {
  const user = await person();
  const waiting = await thrown(user.ariel.authorize(flow(), { waitSeconds: 0.05 }), StillWaiting);
  assert.ok(waiting.links[0].includes((await user.pending())[0].id));
  await user.answer("appropriate", false);
  await user.ariel.authorize(flow(), { waitSeconds: 0 });
});

test("a wait outlasts an outage", async () => {
  const user = await person();
  let failed = false;
  const ariel = user.client({
    async fetch(address, init) {
      if (init.method !== "GET" || failed) return fetch(address, init);
      failed = true;
      await user.answer();
      throw new TypeError("fetch failed");
    },
  });
  assert.equal((await ariel.authorize(flow())).decision, "allow");
});

test("a signal ends a wait with its own reason", async () => {
  const user = await person();
  const stop = new AbortController();
  const waiting = thrown(user.ariel.authorize(flow(), { signal: stop.signal }), RangeError);
  await user.asked();
  stop.abort(new RangeError("the user left"));
  await waiting;
});

test("a lost answer is fetched again under one key, so a one-time yes is not wasted", async () => {
  const user = await person();
  await user.ariel.decide(flow());
  await user.answer("appropriate", false);
  let losses = 2;
  const ariel = user.client({
    async fetch(address, init) {
      const response = await fetch(address, init);
      return losses-- > 0 ? new Response("", { status: 502 }) : response;
    },
  });
  assert.equal((await ariel.authorize(flow(), { waitSeconds: 0 })).decision, "allow");
  assert.equal((await user.decisions()).length, 2);
});

test("a failure is tried three times, unless Ariel asks for a long pause", async () => {
  for (const [init, attempts] of [[{ status: 503 }, 3], [{ status: 429, headers: { "Retry-After": "60" } }, 1]] as const) {
    const user = await person();
    await thrown(user.client({ fetch: replying({}, init) }).decide(flow()), Unavailable);
    assert.equal(user.sent.length, attempts);
  }
});

test("an answer that stalls half way is a time-out", async (t) => {
  const stalling = await serve(t, (_, response) => void response.write("{"));
  const ariel = new Ariel({ url: stalling, key: "key", userId: "u", timeoutSeconds: 0.05 });
  assert.match((await thrown(ariel.decide(flow()), Unavailable)).message, /time-out/);
});

test("a path prefix is kept, and a redirect is not followed", async (t) => {
  const paths: unknown[] = [];
  const moved = await serve(t, (request, response) => {
    paths.push(request.url);
    response.writeHead(307, { Location: "/elsewhere" }).end();
  });
  await thrown(new Ariel({ url: `${moved}/ariel`, key: "key", userId: "u" }).decide(flow()), Misconfigured);
  assert.deepEqual(paths, ["/ariel/v1/decisions/batch"]);
});

test("an answer that is no decision never lets a call through", async () => {
  const user = await person();
  const one = (decision: unknown) => ({ decision, decisions: [{ decision, escalation: null, flow: flow() }] });
  for (const body of [null, [], "allow", {}, { decisions: [] }, one(null), one("ALLOW"), one(["allow"]), one("escalate")]) {
    for (const read of [false, true]) {
      const guard = new Guard(user.client({ fetch: replying(body) }), { ...BOOKING, read });
      await thrown(guard.check("book", { phone: "555-0100" }), Unavailable);
    }
  }
});

test("a full inbox is no refusal", async () => {
  const user = await person();
  const requests = Array.from({ length: 100 }, (_, index) => ({ user_id: user.id, flow: flow(`item ${index}`) }));
  const headers = { Authorization: `Bearer ${user.key}`, "Content-Type": "application/json" };
  await fetch(`${url}/v1/decisions/batch`, { method: "POST", headers, body: JSON.stringify({ requests }) });
  for (const read of [false, true]) {
    const check = new Guard(user.ariel, { ...BOOKING, read }).check("book", { phone: "555-0100" });
    assert.match((await thrown(check, StillWaiting)).message, /too many open questions/);
  }
});

test("a wrong setting is named", async () => {
  const user = await person();
  assert.throws(() => new Ariel({ key: "key" }), /set ARIEL_URL/);
  assert.throws(() => new Ariel({ url: "ariel.example", key: "key" }), /http:\/\/ or https:\/\//);
  assert.throws(() => new Ariel({ url, key: "a\nb" }), /printable ASCII/);
  assert.match((await thrown(user.client({ key: "wrong" }).decide(flow()), Misconfigured)).message, /status 401/);
  for (const userId of ["", undefined, "nobody"]) await thrown(user.ariel.decide(flow(), { userId }), Misconfigured);
});

test("the trace is passed on, and its baggage is not", async () => {
  const user = await person();
  const traceparent = `00-${"ab".repeat(16)}-${"cd".repeat(8)}-01`;
  await user.ariel.decide(flow());
  await user.ariel.decide(flow(), { traceparent });

  new NodeTracerProvider().register();
  const span = trace.getTracer("agent").startSpan("turn");
  const baggage = propagation.createBaggage({ name: { value: "Alex" } });
  const active = propagation.setBaggage(trace.setSpan(context.active(), span), baggage);
  await context.with(active, () => user.ariel.decide(flow()));

  const { traceId, spanId } = span.spanContext();
  assert.deepEqual(user.sent.map(({ headers }) => headers.traceparent), [undefined, traceparent, `00-${traceId}-${spanId}-01`]);
  assert.doesNotMatch(JSON.stringify(user.sent), /Alex/);
});
