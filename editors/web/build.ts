// Builds the page into editors/web/dist, which any static server can serve from any folder.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";

import { buildSync } from "esbuild";

import { writeManual } from "./manual";

const root = path.resolve(__dirname, "../..");
const dist = path.join(__dirname, "dist");
const TARGET = "wasm32-unknown-unknown";

// A toolchain that has the target gets a folder of its own, so that it rebuilds nothing else.
const folder = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "cross");
const cargo = [
  "cargo",
  "rustc",
  "--locked",
  "-p",
  "babalint-wasm",
  "--profile",
  "web",
  "--target",
  TARGET,
  "--target-dir",
  folder,
];
// The rules of a level can nest as deeply as the game allows.
const stack = ["--", "-Clink-arg=-zstack-size=8388608"];
execFileSync("bash", [".ci/with-target", TARGET, ...cargo, ...stack], {
  cwd: root,
  stdio: "inherit",
});

const bound = path.join(folder, "bound");
const compiled = path.join(folder, TARGET, "web/babalint_wasm.wasm");
execFileSync("cargo", ["run", "--locked", "-p", "babalint-bindgen", compiled, bound], {
  cwd: root,
  stdio: "inherit",
});
// wasm-bindgen's script serves one instance for good. In a function, it serves a new one after a panic.
const script = fs.readFileSync(path.join(bound, "babalint.js"), "utf8");
fs.writeFileSync(
  path.join(__dirname, "src/bindings.js"),
  `export function bind() {\n${script}\nreturn wasm_bindgen;\n}\n`,
);

fs.rmSync(dist, { recursive: true, force: true });
fs.cpSync(path.join(bound, "babalint_bg.wasm"), path.join(dist, "babalint.wasm"));
writeManual(root, path.join(dist, "manual"));
fs.cpSync(path.join(__dirname, "src/index.html"), path.join(dist, "index.html"));
const examples = ["course/levels", "course/examples"].flatMap((it) =>
  fs
    .readdirSync(path.join(root, it))
    .sort()
    .map((name) => [name, fs.readFileSync(path.join(root, it, name), "utf8")]),
);
buildSync({
  absWorkingDir: __dirname,
  entryPoints: ["src/main.ts", "src/worker.ts", "src/page.css"],
  define: { EXAMPLES: JSON.stringify(Object.fromEntries(examples)) },
  bundle: true,
  minify: true,
  outdir: dist,
  target: "es2022",
});
