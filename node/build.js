// Builds the binary from the action's own source. The job's PATH, its Go and its caches stay as they are.
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { getPatiently, getVerified } from "./http.js";
import { goPlatform } from "./release.js";

/**
 * @typedef {object} GoRelease an entry of the list at go.dev/dl, which starts with the newest
 * @property {boolean} stable
 * @property {{filename: string, os: string, arch: string, kind: string, sha256: string}[]} files
 */

const exec = promisify(execFile);
const SOURCE = fileURLToPath(new URL("..", import.meta.url));
// The step's tokens are nothing to the compiler, and the job's Go settings are for the job's own code.
const WITHHELD = /^(INPUT_|ACTIONS_)|^(GH_TOKEN|GITHUB_TOKEN|GOOS|GOARCH|GOROOT|GOFLAGS|GOEXPERIMENT)$/;

/**
 * @param {string} binary the path to build
 * @param {string} [downloads] where to get Go, if the runner has none that will do
 */
export async function build(binary, downloads = "https://go.dev/dl") {
  const scratch = await mkdtemp(join(dirname(binary), "build-"));
  const env = {
    GOCACHE: join(scratch, "cache"),
    GOMODCACHE: join(scratch, "modules"),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name))),
    CGO_ENABLED: "0",
    GOWORK: "off",
    // An older Go then fetches the one that go.mod asks for, and checks it.
    GOTOOLCHAIN: "auto",
  };
  try {
    const go = (await switchesToolchains(env)) ? "go" : await installGo(downloads, scratch);
    const flags = ["-mod=readonly", "-modcacherw", "-buildvcs=false", "-trimpath", "-ldflags=-s -w"];
    await exec(go, ["build", ...flags, "-o", binary, "./cmd/safe-outputs"], { cwd: SOURCE, env });
  } finally {
    // A toolchain that Go has fetched is read-only. The runner empties its temp folder anyway.
    await rm(scratch, { recursive: true }).catch(() => {});
  }
}

/**
 * Tells whether the PATH has Go 1.21 or later, which is when GOTOOLCHAIN came.
 * @param {NodeJS.ProcessEnv} env
 */
async function switchesToolchains(env) {
  const { stdout } = await exec("go", ["env", "GOTOOLCHAIN"], { cwd: SOURCE, env }).catch(() => ({ stdout: "" }));
  return stdout.trim() !== "";
}

/**
 * Unpacks the newest Go into a folder.
 * @param {string} downloads
 * @param {string} folder
 * @returns {Promise<string>} the path of its go command
 */
async function installGo(downloads, folder) {
  const { os, arch } = goPlatform(process.platform, process.arch);
  /** @type {GoRelease[]} */
  const releases = JSON.parse((await getPatiently(`${downloads}/?mode=json`, 1)).toString());
  const file = releases.find(({ stable }) => stable)?.files.find((f) => f.kind === "archive" && f.os === os && f.arch === arch);
  if (!file) {
    throw new Error(`${downloads} has no Go for ${os}/${arch}. Install Go in an earlier step.`);
  }
  await writeFile(join(folder, "archive"), await getVerified(`${downloads}/${file.filename}`, file.sha256, 256));
  // Windows gets a zip, which its own tar can read and Git's can't.
  const tar = os === "windows" ? join(process.env.SystemRoot ?? "", "System32", "tar.exe") : "tar";
  await exec(tar, ["-xf", "archive"], { cwd: folder });
  return join(folder, "go", "bin", "go");
}
