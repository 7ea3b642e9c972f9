// Windows programs as workers, under a Wine server and a display that belong to this run alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execute, succeed } from "./convert.mjs";
import { TOOLS, scratch } from "./settings.mjs";
import { Worker, atEnd } from "./worker.mjs";

const WINE = "/usr/lib/wine/wine64";
const WINE_SERVER = "/usr/lib/wine/wineserver64";

/** Wine runs one server for each prefix, so a prefix of links to the installed one keeps runs apart. */
function linkPrefix() {
  const [installed, prefix] = [join(TOOLS, "wine"), join(scratch(), "wine")];
  mkdirSync(prefix);
  for (const entry of readdirSync(installed, { withFileTypes: true }))
    (entry.isDirectory() ? symlinkSync : copyFileSync)(join(installed, entry.name), join(prefix, entry.name));
  return prefix;
}

async function startWine() {
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => display.kill());
  const [number] = await once(display.stdout, "data");
  const env = {
    DISPLAY: `:${String(number).trim()}`,
    WINEPREFIX: linkPrefix(),
    WINEDEBUG: "-all",
    // Its command thread spins while it waits.
    WINE_D3D_CONFIG: "csmt=0",
    MESA_SHADER_CACHE_DISABLE: "true",
    // After a crash the debugger would hold the worker's pipes open for ever.
    WINEDLLOVERRIDES: "d3dcompiler_47=n;mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=",
  };
  atEnd(() => execute(WINE_SERVER, ["-k"], { env: { ...process.env, ...env } }));
  return env;
}

async function build(source, libraries) {
  const digest = createHash("sha256").update(readFileSync(source)).digest("hex").slice(0, 16);
  const program = join(TOOLS, `${digest}.exe`);
  if (!existsSync(program)) {
    const partial = `${program}.${process.pid}.exe`;
    await succeed("x86_64-w64-mingw32-gcc", ["-O1", "-Wall", "-o", partial, source, ...libraries]);
    renameSync(partial, program);
  }
  return program;
}

let wine;

/** A worker made from the C file at `url`. */
export function wineWorker(name, url, { libraries = [], args = [] } = {}) {
  return new Worker(name, async () => ({
    env: await (wine ??= startWine()),
    command: [WINE, await build(fileURLToPath(url), libraries), ...args],
  }));
}

/** Runs a Windows program to its end, as `execute` does. */
export async function runUnderWine(program, args, cwd) {
  return execute(WINE, [program, ...args], { cwd, env: { ...process.env, LC_ALL: "C.UTF-8", ...(await (wine ??= startWine())) } });
}
