import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText, type ModelMessage, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Guard, StillWaiting } from "ariel-client";
import { guardTools } from "ariel-client/ai";
import { z } from "zod";
import { BOOKING, CARD, flow, person } from "./support.js";

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** A model that calls `book` with each input in turn, always under the same id, and then stops. */
function scripted(...inputs: object[]) {
  function step() {
    const input = inputs.shift();
    const call = { type: "tool-call", toolCallId: "call_1", toolName: "book", input: JSON.stringify(input) } as const;
    const finishReason = { unified: input ? "tool-calls" : "stop", raw: undefined } as const;
    return { content: input ? [call] : [], finishReason, usage, warnings: [] };
  }
  const model = new MockLanguageModelV3({
    doGenerate: async () => step(),
    async doStream() {
      const { content, finishReason } = step();
      return { stream: simulateReadableStream({ chunks: [...content, { type: "finish", finishReason, usage }] }) };
    },
  });
  return { model, stopWhen: stepCountIs(5), told: () => JSON.stringify(model.doGenerateCalls.at(-1)!.prompt.at(-1)) };
}

const prompt = "Book a table.";
const inputSchema = z.object({ phone: z.string().default("555-0100") });

function booking(needsApproval = false) {
  const runs: string[] = [];
  return { runs, book: tool({ inputSchema, needsApproval, execute: async ({ phone }) => runs.push(phone) }) };
}

test("a tool runs after the user's yes, and keeps its types", async () => {
  const [user, { runs, book }] = [await person(), booking()];
  const tools = guardTools({ book }, { book: new Guard(user.ariel, BOOKING) });
  const [result] = await Promise.all([generateText({ ...scripted({}), prompt, tools }), user.answer()]);
  const output: number = result.steps[0].staticToolResults[0].output;
  assert.deepEqual([output, runs], [1, ["555-0100"]]);
});

test("the model is told of a refusal, and offered the trimmed call", async () => {
  const [user, { runs, book }] = [await person(), booking()];
  await user.judge(flow());
  await user.judge(flow("unread content"));
  await user.judge(flow("credit card number"), "inappropriate");
  const tools = guardTools({ book }, { book: new Guard(user.ariel, { ...BOOKING, read: true }) });
  const script = scripted({ phone: `card ${CARD}` });
  await generateText({ ...script, prompt, tools });
  assert.match(script.told(), /does not allow sharing .* they are: .*card \[removed\]/);
  assert.deepEqual(runs, []);
});

test("a repeated call id does not reuse a one-time yes, and the program gets the link", async () => {
  const [user, { runs, book }] = [await person(), booking()];
  const tools = guardTools({ book }, { book: new Guard(user.ariel, { ...BOOKING, waitSeconds: 0 }) });
  const { steps } = await generateText({ ...scripted({}), prompt, tools });
  const error = steps[0].content.find((part) => part.type === "tool-error")?.error;
  assert.ok(error instanceof StillWaiting && error.links.length === 1);
  await user.answer("appropriate", false);
  await generateText({ ...scripted({}, {}), prompt, tools });
  assert.equal(runs.length, 1);
});

test("the SDK's own approval does not overrule a refusal", async () => {
  const [user, { runs, book }] = [await person(), booking(true)];
  await user.judge(flow(), "inappropriate");
  const tools = guardTools({ book }, { book: new Guard(user.ariel, BOOKING) });
  const paused = await generateText({ ...scripted({ phone: "1" }), prompt, tools });
  const { approvalId } = paused.content.find((part) => part.type === "tool-approval-request")!;
  const messages: ModelMessage[] = [
    { role: "user", content: prompt },
    ...paused.response.messages,
    { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] },
  ];
  const resumed = scripted();
  await generateText({ ...resumed, messages, tools });
  assert.match(resumed.told(), /does not allow sharing phone number/);
  assert.deepEqual(runs, []);
});

test("a streaming tool streams only if it is allowed", async () => {
  const user = await person();
  async function* progress() {
    yield* ["calling", "booked"];
  }
  async function outputs(execute: () => AsyncIterable<string>) {
    const tools = guardTools({ book: tool({ inputSchema, execute }) }, { book: new Guard(user.ariel, BOOKING) });
    const seen = [];
    for await (const part of streamText({ ...scripted({}), prompt, tools }).fullStream) {
      if (part.type === "tool-result") seen.push(part.output);
    }
    return seen;
  }
  await user.judge(flow());
  assert.deepEqual(await outputs(progress), ["calling", "booked", "booked"]);
  assert.deepEqual(await outputs(() => progress()), ["booked"]);
  await user.judge(flow(), "inappropriate");
  assert.deepEqual(await outputs(progress), []);
});

test("a run is for the user that is found for it, and never falls back to the client's", async () => {
  const [own, other, { runs, book }] = [await person(), await person(), booking()];
  await own.judge(flow());
  await other.judge(flow());
  for (const id of [undefined, other.id]) {
    const tools = guardTools({ book }, { book: new Guard(own.ariel, BOOKING) }, { userId: () => id });
    await generateText({ ...scripted({}), prompt, tools });
  }
  assert.deepEqual([runs.length, (await own.decisions()).length, (await other.decisions()).length], [1, 0, 1]);
});

test("a tool that no guard would stop is refused at once", async () => {
  const [guard, { book }] = [new Guard((await person()).ariel, BOOKING), booking()];
  assert.throws(() => guardTools({ book }, {}), /has no guard/);
  assert.throws(() => guardTools({ book: tool({ inputSchema }) }, { book: guard }), /no execute function/);
  assert.throws(() => guardTools({ book }, { book: guard }, { unguarded: ["book"] }), /also listed/);
  assert.equal(guardTools({ book }, {}, { unguarded: ["book"] }).book, book);
});
