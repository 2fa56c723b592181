import assert from "node:assert/strict";
import { test } from "node:test";
import { experimental_toolCaller, generateText, tool } from "ai7";
import { MockLanguageModelV3 } from "ai7/test";
import { Guard, Refused } from "ariel-client";
import { guardTools } from "ariel-client/ai";
import { z } from "zod";
import { BOOKING, flow, person } from "./support.js";

const inputSchema = z.object({ phone: z.string() });
const model = new MockLanguageModelV3({
  doGenerate: async (): Promise<any> => ({
    content: [{ type: "tool-call", toolCallId: "1", toolName: "book", input: '{"phone": "555-0100"}' }],
    finishReason: { unified: "tool-calls" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  }),
});

test("in version 7 the user comes from the tool's context", async () => {
  const [own, other] = [await person(), await person()];
  await other.judge(flow());
  const book = tool({ inputSchema, contextSchema: z.object({ userId: z.string() }), execute: async () => "Booked." });
  const tools = guardTools({ book }, { book: new Guard(own.ariel, BOOKING) }, { userId: (run) => run.context?.userId });
  const result = await generateText({ model, prompt: "Book.", tools, toolsContext: { book: { userId: other.id } } });
  assert.deepEqual([result.toolResults[0].output, (await own.decisions()).length], ["Booked.", 0]);
});

test("a tool that calls others stays one, and is guarded once it is bound", async () => {
  const user = await person();
  await user.judge(flow(), "inappropriate");
  const plain = () => tool({ inputSchema, execute: async (): Promise<string> => assert.fail("it ran") });
  const book = experimental_toolCaller(plain(), { type: "local", bind: plain });
  const caller = guardTools({ book }, { book: new Guard(user.ariel, BOOKING) }).book.experimental_toolCaller;
  assert.ok(caller.type === "local");
  await assert.rejects(async () => caller.bind({}).execute!({ phone: "555-0100" }, { toolCallId: "1" } as any), Refused);
});
