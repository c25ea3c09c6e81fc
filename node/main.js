// The writer's step, on runners that can't run a container.
import { rm } from "node:fs/promises";

import { newFolder, provide, run, step } from "./launch.js";

await step(async () => {
  const folder = await newFolder();
  try {
    return await run(await provide(folder), ["action"]);
  } finally {
    // A virus scanner may still hold the file, which is no reason to change the result.
    await rm(folder, { recursive: true, maxRetries: 3 }).catch(() => {});
  }
});
