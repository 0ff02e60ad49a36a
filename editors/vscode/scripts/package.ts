// Builds babalint.vsix at the repository's root, for this platform, with the server inside.
// An argument names a server to pack in place of a fresh release build.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";

import { createVSIX } from "@vscode/vsce";
import { buildSync } from "esbuild";

const source = path.resolve(__dirname, "..");
const root = path.resolve(source, "../..");
const dist = path.join(source, "dist");

/** Cargo says where the binary is, since its target folder can be configured. */
function buildServer(): string {
  const args = [
    "build",
    "--release",
    "--locked",
    "-p",
    "babalint",
    "--message-format=json-render-diagnostics",
  ];
  const output = execFileSync("cargo", args, {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1 << 28,
  });
  const messages = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { executable?: string | null });
  const binary = messages.findLast((message) => message.executable)?.executable;
  if (!binary) {
    throw new Error("cargo built no binary");
  }
  return binary;
}

const server = process.argv[2] ? path.resolve(process.argv[2]) : buildServer();
fs.rmSync(dist, { recursive: true, force: true });
for (const file of [
  "package.json",
  "README.md",
  "language",
  "../../LICENSE",
  "../../docs/credits.md",
  server,
]) {
  fs.cpSync(path.resolve(source, file), path.join(dist, path.basename(file)), { recursive: true });
}
fs.writeFileSync(path.join(dist, ".vscodeignore"), "");
const shared = {
  absWorkingDir: source,
  bundle: true,
  minify: true,
  outdir: dist,
  target: "es2022",
};
buildSync({ ...shared, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
buildSync({
  ...shared,
  entryPoints: [
    { in: "webview/main.ts", out: "preview" },
    { in: "webview/preview.css", out: "preview" },
  ],
});

void createVSIX({
  cwd: dist,
  packagePath: path.join(root, "babalint.vsix"),
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
});
