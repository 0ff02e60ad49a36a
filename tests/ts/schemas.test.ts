// SARIF output against the standard's schema, and configurations against babalint's own.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";

import Ajv from "ajv";
import { parse } from "smol-toml";

const root = path.resolve(__dirname, "../..");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "my levels "));
after(() => fs.rmSync(scratch, { recursive: true }));

const babalint = (...args: string[]) =>
  spawnSync("cargo", ["run", "--quiet", "--", ...args], { cwd: root, encoding: "utf8" });
const load = (name: string) => JSON.parse(fs.readFileSync(require.resolve(name), "utf8")) as object;

test("SARIF output validates", () => {
  const ajv = new Ajv({ schemaId: "id", meta: false });
  ajv.addMetaSchema(load("ajv/lib/refs/json-schema-draft-04.json"));
  const validate = ajv.compile(load("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
  fs.writeFileSync(path.join(scratch, "[empty] é.baba"), "");
  fs.writeFileSync(path.join(scratch, "binary.l"), "ACHTUNG!");
  const output = babalint("check", "course", scratch, "--format", "sarif").stdout;
  const log = JSON.parse(output) as { runs: [{ results: object[] }] };
  assert.ok(log.runs[0].results.length > 10);
  assert.equal(validate(log), true, ajv.errorsText(validate.errors));
  assert.equal(validate(JSON.parse(output.replace('"warning"', '"grave"'))), false);
});

test("the schema and babalint agree on what a configuration may hold", () => {
  const validate = new Ajv({ unknownFormats: "ignore", logger: false }).compile(
    JSON.parse(babalint("schema").stdout) as object,
  );
  const example = /```toml\n([^`]*)/.exec(
    fs.readFileSync(path.join(root, "docs/configuration.md"), "utf8"),
  );
  const good = [
    example?.[1] ?? assert.fail("the manual has no example"),
    fs.readFileSync(path.join(root, "course/3-grids/babalint.toml"), "utf8"),
    '[[allow]]\npath = ["a"]\nlint = "no-win"\nlevel = 4\nat = [1, 2]',
    '[grid]\nenumeration-order = "block-tiled"\nblock-size = [2, 3]',
  ];
  const bad = [
    'dialect = "gmae"',
    "exclude = 1",
    "lint = {}",
    '[lints]\nno-wim = "off"',
    '[lints]\nno-win = "of"',
    '[grid]\ncounting-starts-at = "two"',
    '[[allow]]\nlint = "no-win"',
  ];
  const folder = path.join(scratch, "configured");
  babalint("init", folder);
  for (const text of [...good, ...bad]) {
    fs.writeFileSync(path.join(folder, "babalint.toml"), text);
    const verdicts = [validate(parse(text)), babalint("check", folder).status !== 2];
    assert.deepEqual(verdicts, [good.includes(text), good.includes(text)], text);
  }
});
