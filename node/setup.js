// The main step of the action in setup/. The binary stays for the job's later steps.
import { newFolder, provide, run, step } from "./launch.js";

await step(async () => run(await provide(await newFolder()), ["setup", "start"]));
