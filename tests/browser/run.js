// `npm test`: builds both forms of the page once, and runs every test file on them.
// To run one file, which then builds for itself: node --test tests/browser/keys.test.js

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { built } from "./support.js";

const files = readdirSync(new URL(".", import.meta.url))
  .filter((name) => name.endsWith(".test.js"))
  .map((name) => fileURLToPath(new URL(name, import.meta.url)));
// By itself, Node would leave one core idle.
const flags = ["--test", `--test-concurrency=${availableParallelism()}`, "--test-reporter=spec"];
const { program, file } = built();
const env = { ...process.env, XGAME_PROGRAM: program, XGAME_FILE: file };
const { status } = spawnSync(process.execPath, [...flags, ...files], { env, stdio: "inherit" });
process.exitCode = status ?? 1;
