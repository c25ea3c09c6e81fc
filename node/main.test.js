import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFile, mkdir, mkdtemp, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { assetName, goPlatform } from "./release.js";

/** @import { TestContext } from "node:test" */
/** @import { RequestListener } from "node:http" */

const ASSET = assetName(process.platform, process.arch);
const PROGRAM = `#!${process.execPath}\nconsole.log("ran", ...process.argv.slice(2), process.env["INPUT_GITHUB-TOKEN"]); process.exitCode = 1;\n`;

/**
 * Installs a copy of the launcher that pins PROGRAM, on a loopback server that gives the answers in turn.
 * @param {TestContext} t
 * @param {RequestListener[]} answers
 * @param {Partial<import("./release.js").Release>} [release]
 */
async function install(t, answers, release) {
  /** @type {import("node:http").IncomingMessage[]} */
  const requests = [];
  const server = createServer((request, response) => answers[Math.min(requests.push(request), answers.length) - 1]?.(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  const folder = await mkdtemp(join(tmpdir(), "launcher-"));
  t.after(() => Promise.all([rm(folder, { recursive: true }), server.close()]));
  await Promise.all(["temp", "node", "path"].map((name) => mkdir(join(folder, name))));
  for (const name of (await readdir(new URL(".", import.meta.url))).filter((name) => /\.js(on)?$/.test(name))) {
    await copyFile(new URL(name, import.meta.url), join(folder, "node", name));
  }
  const sha256 = { [ASSET]: createHash("sha256").update(PROGRAM).digest("hex") };
  const address = `http://127.0.0.1:${port}`;
  const pins = { repository: "acme/tool", tag: "v1.2.3", sha256, ...release, server: address, goDownloads: `${address}/dl` };
  await writeFile(join(folder, "node", "release.json"), JSON.stringify(pins));

  /**
   * @param {Record<string, string>} [variables]
   * @param {string} [entry]
   */
  const start = (variables, entry = "main.js") => {
    const env = { RUNNER_TEMP: join(folder, "temp"), PATH: join(folder, "path"), "INPUT_GITHUB-TOKEN": "dummy", ...variables };
    const child = spawn(process.execPath, [join("node", entry)], { cwd: folder, env });
    let log = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => (log += chunk));
    }
    return { child, result: once(child, "close").then(([code]) => ({ code, log })) };
  };
  return { folder, requests, start };
}

/**
 * @param {number} status
 * @param {string | Buffer} [body]
 * @returns {RequestListener}
 */
const answer = (status, body) => (_, response) => response.writeHead(status).end(body);

test("names assets as Go names platforms", () => {
  assert.equal(assetName("linux", "x64"), "safe-outputs_linux_amd64");
  assert.equal(assetName("darwin", "arm64"), "safe-outputs_darwin_arm64");
  assert.equal(assetName("win32", "x64"), "safe-outputs_windows_amd64.exe");
});

test("downloads through a redirect without a token, runs, and cleans up", async (t) => {
  const { folder, requests, start } = await install(t, [(_, response) => response.writeHead(302, { location: "/blob" }).end(), answer(200, PROGRAM)]);
  assert.deepEqual(await start().result, { code: 1, log: "ran action dummy\n" });
  assert.deepEqual(requests.map((request) => request.url), [`/acme/tool/releases/download/v1.2.3/${ASSET}`, "/blob"]);
  assert.doesNotMatch(JSON.stringify(requests.map((request) => request.headers)), /dummy|authorization/);
  assert.deepEqual(await readdir(join(folder, "temp")), []);
});

test("tries again after an outage and a dropped connection", async (t) => {
  const { start } = await install(t, [answer(503), (request) => request.socket.destroy(), answer(200, PROGRAM)]);
  assert.equal((await start().result).log, "ran action dummy\n");
});

for (const { name, answers, asked, message } of [
  { name: "a binary that differs from its pin", answers: [answer(200, `${PROGRAM}\n`)], asked: 1, message: /should have [0-9a-f]{64}\. It was not run/ },
  { name: "a forbidden asset", answers: [answer(403)], asked: 1, message: /the server answered 403/ },
  { name: "a lasting outage", answers: [answer(500)], asked: 3, message: /the server answered 500/ },
  { name: "an oversized asset", answers: [answer(200, Buffer.alloc(65 << 20))], asked: 1, message: /over the limit of 64 MiB/ },
]) {
  test(`refuses ${name}`, async (t) => {
    const { requests, start } = await install(t, answers);
    const { code, log } = await start().result;
    assert.equal(code, 2);
    assert.match(log, /^::error::.*\n$/);
    assert.match(log, message);
    assert.equal(requests.length, asked);
  });
}

test("runs a local binary, and says when there is none", async (t) => {
  const { folder, requests, start } = await install(t, []);
  await writeFile(join(folder, "local"), PROGRAM, { mode: 0o755 });
  assert.deepEqual(await start({ INPUT_BINARY: "local" }).result, { code: 1, log: "ran action dummy\n" });
  const { code, log } = await start({ INPUT_BINARY: "absent\n::warning::x" }).result;
  assert.equal(code, 2);
  assert.match(log, /^::error::The binary .*absent%0A::warning::x can't be read.*\n$/);
  assert.equal(requests.length, 0);
});

for (const [signal, expected] of /** @type {const} */ ([["SIGINT", { code: 7, log: "ready\nflushed\n" }], ["SIGTERM", { code: 143, log: "ready\n" }]])) {
  test(`passes on ${signal}, and waits for the binary`, async (t) => {
    const { folder, start } = await install(t, []);
    const program = `process.on("SIGINT", () => { console.log("flushed"); process.exit(7); }); console.log("ready"); setTimeout(() => {}, 20000);`;
    await writeFile(join(folder, "local"), `#!${process.execPath}\n${program}\n`, { mode: 0o755 });
    const { child, result } = start({ INPUT_BINARY: "local" });
    await once(child.stdout, "data");
    child.kill(signal);
    assert.deepEqual(await result, expected);
  });
}

test("setup keeps the binary for its post step, which runs only after a start", async (t) => {
  const { folder, start } = await install(t, [answer(200, PROGRAM)]);
  assert.deepEqual(await start({}, "setup.js").result, { code: 1, log: "ran setup start dummy\n" });
  const binary = join(folder, "temp", ...(await readdir(join(folder, "temp"))), "safe-outputs");
  assert.deepEqual(await start({ STATE_binary: binary }, "setup-post.js").result, { code: 1, log: "ran setup finish dummy\n" });
  assert.deepEqual(await start({}, "setup-post.js").result, { code: 0, log: "" });
});

const NO_RELEASE = { repository: "", tag: "", sha256: {} };

// GO stands in for the go command. It builds PROGRAM, if it is asked in the action's root with none of the job's settings.
const GO = `#!${process.execPath}
const { existsSync, writeFileSync } = require("node:fs");
const { argv, env } = process;
if (argv[2] === "env") {
  console.log(env.GOTOOLCHAIN);
} else if (!existsSync("node/main.js") || env.GOOS || env["INPUT_GITHUB-TOKEN"] || !env.GOMODCACHE.startsWith(env.RUNNER_TEMP)) {
  process.exit(1);
} else {
  writeFileSync(argv[argv.indexOf("-o") + 1], ${JSON.stringify(PROGRAM)});
}
`;

for (const { name, answers, release, said } of [
  { name: "a commit that is no release", answers: [], release: NO_RELEASE, said: /^This commit.*built from source/ },
  { name: "another platform", answers: [], release: { sha256: { "safe-outputs_plan9_386": "0" } }, said: /^This commit/ },
  { name: "a private or deleted release", answers: [answer(404)], said: /^::warning::.*is not there.*private/ },
]) {
  test(`builds the source of ${name}`, async (t) => {
    const { folder, requests, start } = await install(t, answers, release);
    await writeFile(join(folder, "path", "go"), GO, { mode: 0o755 });
    const { log } = await start({ GOOS: "plan9", GOTOOLCHAIN: "local" }).result;
    assert.match(log, said);
    assert.match(log, /\nran action dummy\n$/);
    assert.equal(requests.length, answers.length);
    assert.deepEqual(await readdir(join(folder, "temp")), []);
  });
}

test("reports a build that fails", async (t) => {
  const { folder, start } = await install(t, [], NO_RELEASE);
  await writeFile(join(folder, "path", "go"), '#!/bin/sh\necho auto\necho "no proxy" >&2\ntest "$1" = env\n', { mode: 0o755 });
  const { code, log } = await start().result;
  assert.equal(code, 2);
  assert.match(log, /\n::error::.*no proxy.*\n$/);
});

for (const intact of [true, false]) {
  test(`on a runner without Go, ${intact ? "downloads it" : "refuses a download that differs from its checksum"}`, async (t) => {
    /** @type {RequestListener[]} */
    const answers = [];
    const { folder, requests, start } = await install(t, answers, NO_RELEASE);
    await mkdir(join(folder, "go", "bin"), { recursive: true });
    await writeFile(join(folder, "go", "bin", "go"), GO, { mode: 0o755 });
    for (const tool of ["tar", "gzip"]) {
      await symlink(execFileSync("which", [tool], { encoding: "utf8" }).trim(), join(folder, "path", tool));
    }
    const archive = execFileSync("tar", ["-cz", "go"], { cwd: folder });
    const sha256 = createHash("sha256").update(intact ? archive : "another").digest("hex");
    const file = { ...goPlatform(process.platform, process.arch), filename: "go.tar.gz", kind: "archive", sha256 };
    const list = [{ stable: false, files: [] }, { stable: true, files: [{ ...file, kind: "installer", filename: "go.pkg" }, file] }];
    answers.push(answer(200, JSON.stringify(list)), answer(200, archive));
    assert.match((await start().result).log, intact ? /\nran action dummy\n$/ : /\n::error::.*It was not run/);
    assert.deepEqual(requests.map((request) => request.url), ["/dl/?mode=json", "/dl/go.tar.gz"]);
  });
}
