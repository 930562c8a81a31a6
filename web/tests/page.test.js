import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { addFile, enter, idle, openSite, start } from "./site.js";

const site = await openSite();
after(() => site.close());

async function retype(page, script) {
  await page.click(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(script);
}

test("the download stays under 5 MB", async () => {
  const dist = new URL("../dist/", import.meta.url);
  const files = await Promise.all((await readdir(dist)).map((name) => readFile(new URL(name, dist))));
  assert.ok(files.reduce((total, bytes) => total + gzipSync(bytes).length, 0) < 5_000_000);
});

test("it opens on an example that has run, and asks no other site for anything", async () => {
  const page = await site.visit();
  assert.match(await page.textContent("#log"), /│ waiting +│ +0\.075628/);
  const requested = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  assert.deepEqual(
    requested.filter((name) => !name.includes(site.address.slice(0, -1))),
    [],
  );
});

test("diagnoses, help, explanations and lessons work, and progress is kept", async () => {
  const page = await site.visit();
  assert.match(await enter(page, "lm(eruptions ~ wating, faithful)"), /column named `waiting`/);
  assert.match(await enter(page, "?sd"), /Example/);
  assert.match(await enter(page, "explain(fit)"), /The working/);
  await enter(page, "learn(1)");
  assert.match(await enter(page, "48 / 3"), /Right\./);
  await page.reload();
  await page.locator("#plot:visible").waitFor();
  assert.match(await enter(page, "learn()"), /1 of 6 done/);
});

test("the console completes, recalls and waits for unfinished commands", async () => {
  const page = await site.visit();
  await page.fill("#command", "max(faithful$wai");
  await page.press("#command", "Tab");
  await page.waitForFunction(() => document.querySelector("#command").value.endsWith("waiting"));
  await page.press("#command", "Enter");
  await page.waitForFunction(() => document.querySelector("#command").value.endsWith("\n"));
  await page.keyboard.type(")\n");
  await page.locator("#log", { hasText: "[1] 96" }).waitFor();
  await page.press("#command", "ArrowUp");
  assert.equal(await page.inputValue("#command"), "max(faithful$waiting\n)");
});

test("Stop ends an endless loop and keeps the variables", async () => {
  const page = await site.visit();
  await start(page, "n <- 0; repeat if ((n <- n + 1) == 9) print(n * n)");
  await page.locator("#log", { hasText: "81" }).waitFor();
  await page.click("#stop");
  await idle(page);
  assert.equal(await enter(page, "n >= 9"), "[1] TRUE\n");
});

test("readline waits for an answer", async () => {
  const page = await site.visit();
  await start(page, "toupper(readline('Name? '))");
  await page.locator("#prompt", { hasText: "Name?" }).waitFor();
  await page.keyboard.type("ada\n");
  await page.locator("#log", { hasText: '"ADA"' }).waitFor();
});

test("endless recursion, deep nesting and a huge allocation are ordinary errors", async () => {
  const page = await site.visit();
  for (const code of [
    "f <- function() f(); f()",
    "g <- function(n) sapply(n, function(k) tryCatch(g(k), finally = 1)); g(1)",
    "numeric(4e8)",
    `${"(".repeat(2000)}1${")".repeat(2000)}`,
  ]) {
    assert.match(await enter(page, code), /^Error/);
  }
  assert.equal(await enter(page, "exists('fit')"), "[1] TRUE\n");
});

test("files go in and come out, and their contents stay text", async () => {
  const page = await site.visit();
  await addFile(page, "marks.csv", "name,mark\n<img src=x>,7\n");
  assert.match(await enter(page, "(d <- read.csv('marks.csv')); write.csv(d[2], 'out.csv')"), /<img src=x>/);
  assert.equal(await page.locator("#log img").count(), 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#files >> text=out.csv")]);
  assert.equal(await readFile(await download.path(), "utf8"), '"","mark"\n"1",7\n');
});

test("the script survives a reload, and a link neither runs nor overwrites it", async () => {
  const page = await site.visit();
  await retype(page, "print('teacher')");
  await page.click("#share");
  await page.locator("#status", { hasText: "Copied" }).waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await retype(page, "6 * 7");
  await page.goto(link);
  await page.locator("#linked:visible").waitFor();
  assert.deepEqual([await page.textContent(".cm-content"), await page.textContent("#log")], ["print('teacher')", ""]);
  await retype(page, "changed");
  await page.click("#linked a");
  await page.click(".cm-content:has-text('6 * 7')");
  await page.keyboard.press("Control+Enter");
  await page.locator("#log", { hasText: "[1] 42" }).waitFor();
});

test("a narrow screen does not scroll sideways", async () => {
  const page = await site.visit({ viewport: { width: 375, height: 700 } });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 375));
});
