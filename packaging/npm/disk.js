/** @import { Reader } from "./index.js" */
import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** @returns {string | undefined} */
function matchCase(/** @type {string} */ path) {
  if (existsSync(path)) return path;
  const folder = dirname(path) === path ? undefined : matchCase(dirname(path));
  if (!folder || !statSync(folder).isDirectory()) return undefined;
  const names = readdirSync(folder).filter((name) => name.toLowerCase() === basename(path).toLowerCase());
  if (names.length > 1) throw new Error(`both '${names[0]}' and '${names[1]}' match it but for letter case`);
  return names.length ? join(folder, names[0]) : undefined;
}

/** @returns {Reader} */
export function diskReader(/** @type {string[]} */ folders) {
  const allowed = folders.filter(existsSync).map((folder) => realpathSync(folder));
  return (asked) => {
    if (asked.startsWith("//") && !folders.some((folder) => /^[/\\]{2}/.test(folder)))
      throw new Error("it is on a network share");
    const path = matchCase(asked);
    if (!path || !statSync(path).isFile()) return undefined;
    const routes = allowed.map((folder) => relative(folder, realpathSync(path)));
    if (routes.every((route) => route.split(sep)[0] === ".." || isAbsolute(route)))
      throw new Error("it is outside the shader's folder and the include folders");
    return { path, source: readFileSync(path) };
  };
}
