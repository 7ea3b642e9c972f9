import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, succeed } from "../harness/index.mjs";
import { PACKAGES, PREFIX, example, packageTest } from "./packages.mjs";

const shell = async (command, options) => (await succeed("bash", ["-ec", command], options)).stdout;

packageTest("installed from the archive or from a git URL, the program converts an effect with its built-in headers", async ({ folder }) => {
  copyFileSync("corpus/bloom.fx", join(folder, "bloom.fx"));
  for (const prefix of [PREFIX, join(PACKAGES, "from-git")])
    assert.match(await shell(`${prefix}/bin/shxlate bloom.fx -t wgsl`, { cwd: folder }), /@fragment/);
});

packageTest("make converts again exactly the shaders that use a changed include", async ({ folder }) => {
  const options = example("make", folder);
  const converted = async () => (await shell("make", options)).match(/(?<=shaders\/)\w+/g);
  assert.deepEqual(await converted(), ["gray", "invert"]);
  assert.equal(await converted(), null);
  appendFileSync(join(folder, "shaders/color space.glsl"), "\n");
  assert.deepEqual(await converted(), ["gray"]);
});

packageTest("so do CMake and ninja, in a folder with a space", async ({ folder }) => {
  const options = example("cmake", join(folder, "a project"));
  await shell(`cmake -G Ninja -B build -DCMAKE_PREFIX_PATH=${PREFIX}`, options);
  const converted = async () => (await shell("ninja -C build", options)).match(/(?<=the shader )\w+/g)?.sort();
  assert.deepEqual(await converted(), ["flat", "lit"]);
  assert.equal(await converted(), undefined);
  appendFileSync(join(options.cwd, "shaders/lighting.hlsli"), "\n");
  assert.deepEqual(await converted(), ["lit"]);
  assert.match(await shell("build/app", options), /^Scene: 32 bytes at binding 0\n[^]*fn lambert/);
});

packageTest("a C program links the shared library, and the static one", async ({ folder }) => {
  const options = example("library", folder);
  for (const flags of ["$(pkg-config --cflags --libs shxlate)", `-I${PREFIX}/include ${PREFIX}/lib/libshxlate.a -lm`])
    assert.match(await shell(`cc -Wall -Werror convert.c ${flags} && ./a.out`, options), /@fragment[^]*tint is at 16/);
  await shell(`c++ -std=c++11 -Wall -Wpedantic -Werror -fsyntax-only -x c++ ${PREFIX}/include/shxlate.h`, options);
});

packageTest("the libraries export what the header declares, and nothing else", async () => {
  const declared = readFileSync(`${PREFIX}/include/shxlate.h`, "utf8").match(/(?<=^(?!typedef)\w.*)shx_\w+(?=\()/gm);
  for (const listing of [`nm -D ${PREFIX}/lib/libshxlate.so`, `nm -g ${PREFIX}/lib/libshxlate.a`])
    assert.deepEqual((await shell(`${listing} --defined-only`)).match(/(?<= [A-Z] )\S+/g).sort(), declared.sort());
});

packageTest("the manual page and the completions know the options", async () => {
  assert.match(readFileSync(`${PREFIX}/share/man/man1/shxlate.1`, "utf8"), /\\-\\-depfile\\fR \\&FILE\n\\&also write/);
  const complete = (word, previous) =>
    shell(`. ${PREFIX}/share/bash-completion/completions/shxlate; COMP_CWORD=2
      _shxlate shxlate ${word} ${previous}; echo "\${COMPREPLY[*]}"`);
  assert.equal(await complete("wg", "-t"), "wgsl\n");
  assert.equal(await complete("wgsl,m", "-t"), "wgsl,msl\n");
  assert.equal(await complete("--dep", "a.fx"), "--depfile\n");

  const fish = `source ${PREFIX}/share/fish/vendor_completions.d/shxlate.fish; complete -C "shxlate -t wgsl,m"; complete -C "shxlate --dep"`;
  assert.deepEqual((await succeed("fish", ["--no-config", "-c", fish])).stdout.match(/^\S+/gm), ["wgsl,msl", "--depfile"]);
  const zsh = `COMPLETIONS=${PREFIX}/share/zsh/site-functions zsh tests/packaging/complete.zsh lin --dep "-t wgsl,m" "-S v" "-O Makef"`;
  assert.equal(await shell(zsh), "lint\n--depfile\n-t wgsl,msl\n-S vertex\n-O Makefile\n");
});

const INPUTS = ["corpus/bloom.fx", "corpus/auto_levels.fx", "examples/make/shaders/invert.frag"];

packageTest("threads convert at once, with no race and the same output", async ({ folder }) => {
  const build = `cc -fsanitize=thread -I${PREFIX}/include ${ROOT}/tests/packaging/stress.c ${PACKAGES}/libshxlate-threads.a`;
  // ThreadSanitizer cannot start under the address randomisation of newer kernels.
  const run = `setarch -R ${folder}/stress threads ${INPUTS.join(" ")}`;
  assert.equal(await shell(`${build} -Wl,--wrap=malloc -lm -o ${folder}/stress; ${run}`), "ok\n");
});

packageTest("every allocation may fail", async ({ folder }) => {
  const build = `cc -fsanitize=leak -I${PREFIX}/include ${ROOT}/tests/packaging/stress.c ${PREFIX}/lib/libshxlate.a`;
  const run = `${folder}/stress memory ${INPUTS.at(-1)} examples/vite/stripes.fx`;
  assert.equal(await shell(`${build} -Wl,--wrap=malloc -lm -o ${folder}/stress; ${run}`), "ok\n");
});
