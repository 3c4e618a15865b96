// Runs `bolt`, and opens its pages in headless Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const BOLT = resolve(process.env.BOLT ?? join(ROOT, "target/release/bolt"));

/** A folder that goes when the process ends. */
export const SCRATCH = mkdtempSync(join(tmpdir(), "bolt-viewer-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

export const bolt = (...args) => execFileSync(BOLT, args, { cwd: SCRATCH, encoding: "utf8", stdio: "pipe" });

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`none of ${names.join(", ")} is on PATH`);
  return chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"] });
}

/** Opens a page of the scratch folder. `complaints` gathers all that it logs, throws or requests. */
export async function open(browser, file, options) {
  const page = await browser.newPage({ offline: true, colorScheme: "dark", ...options });
  const [address, complaints] = [pathToFileURL(join(SCRATCH, file)).href, []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url() === address || complaints.push(request.url()));
  await page.goto(address);
  return { page, complaints };
}

/** Waits until every change so far is drawn. */
export const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
