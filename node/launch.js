// Provides the safe-outputs binary, and runs it as a step.
import { spawn } from "node:child_process";
import { chmod, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { build } from "./build.js";
import { NotFound } from "./http.js";
import { assetName, download } from "./release.js";

/**
 * Runs a step's work, and reports its failure as the runner expects.
 * @param {() => Promise<number>} work gives the exit status
 */
export async function step(work) {
  try {
    process.exitCode = await work();
  } catch (error) {
    annotate("error", error instanceof Error ? error.message : String(error));
    process.exitCode = 2;
  }
}

/**
 * @param {"error" | "warning"} level
 * @param {string} message
 */
function annotate(level, message) {
  console.log(`::${level}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** Makes a folder that lasts until the job ends. */
export function newFolder() {
  return mkdtemp(join(process.env.RUNNER_TEMP || tmpdir(), "safe-outputs-bin-"));
}

/**
 * Puts the binary in a folder: the one that the binary input names, the release's, or one built from this commit.
 * @param {string} folder
 * @returns {Promise<string>} its path
 */
export async function provide(folder) {
  const binary = join(folder, process.platform === "win32" ? "safe-outputs.exe" : "safe-outputs");
  /** @type {import("./release.js").Release} */
  const release = JSON.parse(await readFile(new URL("release.json", import.meta.url), "utf8"));
  const content = (await readLocal()) ?? (await downloadIfThere(release));
  if (content) {
    await writeFile(binary, content);
  } else {
    console.log("This commit of the action has no binary to download, so it is built from source. That takes a minute or two.");
    await build(binary, release.goDownloads);
  }
  await chmod(binary, 0o755);
  return binary;
}

async function readLocal() {
  const local = process.env.INPUT_BINARY?.trim();
  if (!local) {
    return undefined;
  }
  return readFile(resolve(local)).catch((/** @type {Error} */ error) => {
    throw new Error(`The binary ${local} can't be read: ${error.message}`);
  });
}

/** @param {import("./release.js").Release} release */
async function downloadIfThere(release) {
  try {
    return await download(release, assetName(process.platform, process.arch));
  } catch (error) {
    if (!(error instanceof NotFound)) {
      throw error;
    }
    annotate("warning", `${error.message} The release was deleted, or its repository is private.`);
    return undefined;
  }
}

/**
 * Runs the binary with this process's variables and streams.
 * @param {string} binary
 * @param {string[]} args
 * @returns {Promise<number>} its exit status, as a shell would give it
 */
export function run(binary, args) {
  return new Promise((settle, reject) => {
    // Listening first leaves no moment in which a signal would end this process and not the binary.
    for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
      // On Windows the binary gets the console's signal itself, and kill() would end it before it reports.
      process.on(signal, () => process.platform === "win32" || child.kill(signal));
    }
    const child = spawn(binary, args, { stdio: "inherit" });
    child.on("error", (error) => reject(new Error(`The binary ${binary} can't be started: ${error.message}`)));
    child.on("exit", (code, signal) => settle(signal ? 128 + constants.signals[signal] : (code ?? 1)));
  });
}
