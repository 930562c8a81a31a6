// The built site, on loopback with no special headers, in a real browser.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

export async function openSite() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(new URL(`../dist${path}`, import.meta.url)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
  const address = `http://127.0.0.1:${server.address().port}/`;
  return {
    address,
    /** A new visitor's page, once the example has run. */
    async visit(options = {}) {
      const context = await browser.newContext({
        timezoneId: "UTC",
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const page = await context.newPage();
      await page.goto(address);
      await page.locator("#plot:visible").waitFor();
      await idle(page);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export const idle = (page) => page.locator("#stop:disabled").waitFor({ timeout: 120_000 });

export async function start(page, command) {
  await page.locator("#log").evaluate((log) => log.replaceChildren());
  await page.fill("#command", command);
  await page.press("#command", "Enter");
  await page.locator("#log > span").first().waitFor();
}

/** What a command at the console shows, after its echo. */
export async function enter(page, command) {
  await start(page, command);
  await idle(page);
  return (await page.textContent("#log")).split("\n").slice(command.split("\n").length).join("\n");
}

export const addFile = async (page, name, text) => {
  await page.setInputFiles("#picker", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("#status", { hasText: name }).waitFor();
};
