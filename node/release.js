// Fetches the binary that release.json pins.
import { getVerified } from "./http.js";

/**
 * @typedef {object} Release
 * @property {string} repository owner/name, or empty if this commit is no release
 * @property {string} tag
 * @property {Record<string, string>} sha256 by the name of the asset
 * @property {string} [server] where the release is, if that isn't github.com
 * @property {string} [goDownloads] where Go's own releases are, if that isn't go.dev
 */

/**
 * Names a platform in Go's terms.
 * @param {NodeJS.Platform} platform
 * @param {string} arch
 */
export function goPlatform(platform, arch) {
  return { os: platform === "win32" ? "windows" : platform, arch: arch === "x64" ? "amd64" : arch };
}

/**
 * @param {NodeJS.Platform} platform
 * @param {string} arch
 */
export function assetName(platform, arch) {
  const go = goPlatform(platform, arch);
  return `safe-outputs_${go.os}_${go.arch}${go.os === "windows" ? ".exe" : ""}`;
}

/**
 * Gives the asset's content once it has matched its pin, or nothing if this commit pins no such asset.
 * @param {Release} release
 * @param {string} asset
 */
export async function download(release, asset) {
  const pin = release.sha256[asset];
  if (!pin) {
    return undefined;
  }
  // Not GITHUB_SERVER_URL: an enterprise server gets an action's code from github.com, but never its releases.
  return getVerified(`${release.server ?? "https://github.com"}/${release.repository}/releases/download/${release.tag}/${asset}`, pin, 64);
}
