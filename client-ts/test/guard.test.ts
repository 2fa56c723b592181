import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { type Declaration, Guard, Refused, StillWaiting } from "ariel-client";
import { admin, BOOKING, CARD, flow, person, thrown } from "./support.js";

const MAIL = { to: { argument: ["to", "cc"] }, purpose: "trip planning", waitSeconds: 0 };
const SAM = "sam@acme.example";

/** The data types and recipients that a call is asked about. */
async function flowsOf(declaration: Declaration, args: object): Promise<string[]> {
  const user = await person();
  await thrown(new Guard(user.ariel, { ...declaration, waitSeconds: 0 }).check("tool", args), StillWaiting);
  return (await user.decisions()).map(({ flow }) => `${flow.data_type} > ${flow.data_recipient}`).sort();
}

test("a function runs only if its data is allowed, and no value leaves the process", async () => {
  const user = await person();
  const runs: string[] = [];
  const book = new Guard(user.ariel, BOOKING).wrap("book", ({ phone }: { phone: string }) => runs.push(phone));
  await user.judge(flow());
  assert.equal(await book({ phone: "555-0100" }), 1);
  await user.judge(flow(), "inappropriate");
  assert.deepEqual((await thrown(book({ phone: "555-0199" }), Refused)).arguments, ["phone"]);
  assert.deepEqual(runs, ["555-0100"]);
  assert.doesNotMatch(JSON.stringify(user.sent), /555-01/);
});

test("what is undeclared is asked about, and what is absent is not", async () => {
  const args = { phone: "", guests: 0, vegan: false, note: null, tags: [], seat: "window", gone: undefined };
  const hidden = JSON.parse('{"__proto__": "x", "constructor": "y"}');
  assert.deepEqual(
    await flowsOf({ ...BOOKING, notPersonal: "seat" }, { ...args, ...hidden }),
    ["__proto__", "constructor", "guests", "vegan"].map((name) => `tool.${name} > restaurant`),
  );
});

test("a path passes through lists and maps, and leaves the rest undeclared", async () => {
  const declaration = { ...BOOKING, sends: { "guests.phone": "phone number", "rooms.*.name": "name" } };
  const rooms = new Map([["12", { name: "Sam" }]]);
  assert.deepEqual(await flowsOf(declaration, { guests: [{ phone: "1" }], rooms }), [
    "name > restaurant",
    "phone number > restaurant",
  ]);
  assert.deepEqual(await flowsOf(declaration, { guests: [{ diet: "vegan" }] }), ["tool.guests > restaurant"]);
});

test("every recipient is asked about, wherever it stands", async () => {
  const cc = [{ emailAddress: { address: "kim@acme.example", name: "Kim" } }];
  assert.deepEqual(await flowsOf({ ...MAIL, sends: { body: "travel plans" } }, { to: SAM, cc, body: "At six." }), [
    "travel plans > kim@acme.example",
    `travel plans > ${SAM}`,
  ]);
});

test("an unusable recipient, or too many, refuses the call unasked", async () => {
  const user = await person();
  const many = Array.from({ length: 101 }, (_, index) => `p${index}@acme.example`);
  for (const read of [false, true]) {
    const guard = new Guard(user.ariel, { ...MAIL, read });
    for (const to of [undefined, " ", 7, [SAM, null], [SAM, { name: "Kim" }], "a\nb", "x".repeat(501), many]) {
      await thrown(guard.check("mail", { to, body: "At six." }), Refused);
    }
    await thrown(guard.check("mail", [CARD]), Refused);
  }
  assert.deepEqual(user.sent, []);
});

test("a no to one question ends the wait for the others", async () => {
  const user = await person();
  const refused = thrown(new Guard(user.ariel, BOOKING).check("book", { phone: "1", note: "x" }), Refused);
  const question = (await user.asked()).find(({ flow }) => flow.data_type === "book.note");
  await admin("POST", `escalations/${question.id}/judgment`, { judgment: "inappropriate", remember: false });
  assert.deepEqual((await refused).arguments, ["note"]);
});

for (const read of [false, true]) {
  test(`a one-time yes serves its own call, once (read: ${read})`, async () => {
    const user = await person();
    const guard = new Guard(user.ariel, { ...MAIL, sends: { body: "travel plans" }, read, role: "colleague" });
    const args = { to: SAM, body: { day: "Monday", time: "six" } };
    await thrown(guard.check("mail", args), StillWaiting);
    assert.equal((await user.decisions())[0].recipient_role, "colleague");
    await user.answer("appropriate", false);

    await thrown(guard.check("mail", { ...args, body: "Other words." }, { callId: "1" }), StillWaiting);
    await thrown(guard.check("post", args), StillWaiting);
    await guard.check("mail", args, { callId: "1" });
    await guard.check("mail", args, { callId: "1" });
    await thrown(guard.check("mail", args, { callId: "2" }), StillWaiting);
  });
}

test("a one-time yes follows the call secret, in any order of the arguments", async () => {
  const user = await person();
  const check = (callSecret: string, args: object) =>
    new Guard(user.client({ callSecret }), { ...BOOKING, waitSeconds: 0 }).check("book", args);
  await thrown(check("one", { phone: { home: "1", work: "2" } }), StillWaiting);
  await user.answer("appropriate", false);
  await thrown(check("two", { phone: { home: "1", work: "2" } }), StillWaiting);
  await check("one", { phone: { work: "2", home: "1" } });
});

test("a refusal offers the trimmed call, which a log of the error does not show", async () => {
  const user = await person();
  const guard = new Guard(user.ariel, { ...MAIL, read: true, sends: { body: "travel plans" } });
  const args = { to: SAM, body: `Pay the ferry with ${CARD} please` };
  const { findings } = await user.ariel.check({ tool: "mail", to: [SAM], purpose: "x", arguments: args, dry_run: true });
  for (const { data_type } of findings) {
    await user.judge(flow(data_type, SAM, MAIL.purpose), data_type === "unread content" ? "appropriate" : "inappropriate");
  }
  await user.judge(flow("travel plans", SAM, MAIL.purpose));

  const refused = await thrown(guard.check("mail", args), Refused);
  assert.deepEqual(refused.arguments, ["body"]);
  // This server has no model, so the rest of the sentence is unread, and may hold a card too.
  assert.deepEqual(refused.trimmed, { to: SAM, body: "[removed]" });
  assert.doesNotMatch(inspect(refused) + JSON.stringify(refused), /ferry/);
  await guard.check("mail", refused.trimmed!);
});

test("values are read in any container, and what cannot be read is declared so", async () => {
  const read = { ...MAIL, read: true };
  const card = (await flowsOf(read, { to: SAM, body: CARD })).find((each) => /card/.test(each))!;
  for (const body of [new Set([CARD]), Buffer.from(CARD), new Map([[1, CARD]]), 4111111111111111n]) {
    assert.ok((await flowsOf(read, { to: SAM, body })).includes(card), inspect(body));
  }
  const circular: Record<string, unknown> = {};
  circular.self = circular;
  for (const body of [new Blob([CARD]), circular, () => CARD]) {
    assert.deepEqual(await flowsOf(read, { to: SAM, body }), [`unread content > ${SAM}`]);
  }
});

test("a one-time yes to a call too long to send covers its unsent end too", async () => {
  const user = await person();
  const guard = new Guard(user.ariel, { ...MAIL, read: true });
  const pages = (end: string) => ({ to: SAM, pages: Array(10).fill(" ".repeat(100_000) + end) });
  await thrown(guard.check("mail", pages("a")), StillWaiting);
  await user.answer("appropriate", false);
  await thrown(guard.check("mail", pages("b")), StillWaiting);
  await guard.check("mail", pages("a"));
});

test("a URL's path and query are read as values, and not stored", async () => {
  const user = await person();
  const guard = new Guard(user.ariel, { ...MAIL, to: { argument: "url" }, read: true });
  await thrown(guard.check("get", { url: "https://shop.example/4111111111111111?q=1" }), StillWaiting);
  const decisions = await user.decisions();
  assert.ok(decisions.some(({ flow }) => /card/.test(flow.data_type)));
  assert.doesNotMatch(JSON.stringify(decisions), /4111111111111111/);
});

test("shadow mode runs every call, says so, and asks nobody", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const user = await person();
  const shadow = { ...BOOKING, enforce: false };
  await new Guard(user.ariel, { ...shadow, read: true }).check("book", { phone: "1" });
  await user.judge(flow(), "inappropriate");
  await new Guard(user.ariel, shadow).check("book", { phone: "1" });
  await new Guard(user.client({ key: "wrong" }), shadow).check("book", { phone: "1" });

  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments[0]),
    ["would ask about it", "would deny it", "could not be asked (Misconfigured)"].map(
      (verdict) => `SHADOW MODE, NOTHING IS ENFORCED: "book" runs; Ariel ${verdict}.`,
    ),
  );
  assert.deepEqual(await user.pending(), []);
  assert.deepEqual(new Set((await user.decisions()).map(({ dry_run }) => dry_run)), new Set([true]));
});

test("a declaration that cannot be kept to is refused", async () => {
  const { ariel } = await person();
  const faults: [object, RegExp][] = [
    [{ purpose: " " }, /purpose must be/],
    [{ to: { argument: [] } }, /to must be/],
    [{ sends: { phone: [] } }, /sends\["phone"\] must be/],
    [{ notPersonal: ["phone"] }, /both in sends/],
    [{ enforce: "false" }, /booleans/],
    [{ enforce: null }, /booleans/],
    [{ show: true }, /show needs read/],
    [{ reed: true }, /no option named reed/],
  ];
  for (const [fault, message] of faults) assert.throws(() => new Guard(ariel, { ...BOOKING, ...fault }), message);
  assert.throws(() => new Guard(ariel, BOOKING).verify("book", ["telephone"]), /book has no argument named phone/);
});
