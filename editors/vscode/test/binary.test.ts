import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseBinary } from "../src/binary";

const base = {
  user: undefined,
  effective: "bin/theirs",
  isTrusted: false,
  folder: "/levels",
  bundled: "/bundled",
};

test("only a trusted workspace chooses the binary", () => {
  assert.equal(chooseBinary({ ...base, isTrusted: true }), "/levels/bin/theirs");
  assert.equal(chooseBinary(base), "/bundled");
  assert.equal(chooseBinary({ ...base, user: "/mine" }), "/mine");
  assert.equal(chooseBinary({ ...base, user: "target/debug/babalint" }), "/bundled");
});
