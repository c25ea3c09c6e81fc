// Downloads without a token.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 120_000;
const RETRY_DELAYS_MS = [500, 2000];

/** An answer that asking again won't change. */
class Refusal extends Error {}

/** The server has no such file, or shows it only to those who sign in. */
export class NotFound extends Refusal {}

/**
 * Gives a file's content, once it has matched its checksum.
 * @param {string} url
 * @param {string} sha256
 * @param {number} maxMiB
 */
export async function getVerified(url, sha256, maxMiB) {
  const content = await getPatiently(url, maxMiB);
  const digest = createHash("sha256").update(content).digest("hex");
  if (digest !== sha256) {
    throw new Error(`${url} has the SHA-256 ${digest}, and should have ${sha256}. It was not run.`);
  }
  return content;
}

/**
 * @param {string} url
 * @param {number} maxMiB
 */
export async function getPatiently(url, maxMiB) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await get(url, maxMiB);
    } catch (error) {
      const delay = RETRY_DELAYS_MS[attempt];
      if (error instanceof NotFound) {
        throw error;
      }
      if (error instanceof Refusal || delay === undefined) {
        const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
        const detail = reason instanceof Error ? reason.message : String(reason);
        const advice = "Check that the runner can reach it. Or build cmd/safe-outputs, and pass its path as the binary input.";
        throw new Error(`${url} can't be downloaded: ${detail}. ${advice}`, { cause: error });
      }
      await sleep(delay);
    }
  }
}

/**
 * @param {string} url
 * @param {number} maxMiB
 */
async function get(url, maxMiB) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    if (response.status === 404) {
      throw new NotFound(`${url} is not there.`);
    }
    const Failure = response.status >= 500 || response.status === 429 ? Error : Refusal;
    throw new Failure(`the server answered ${response.status}`);
  }
  /** @type {Uint8Array[]} */
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > maxMiB * 1024 * 1024) {
      throw new Refusal(`it is over the limit of ${maxMiB} MiB`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
