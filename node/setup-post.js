// The post step of the action in setup/. The main step saves the binary's path once the recorder runs.
import { run, step } from "./launch.js";

const binary = process.env.STATE_binary;
if (binary) {
  await step(() => run(binary, ["setup", "finish"]));
}
