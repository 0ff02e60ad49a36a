// Takes the README's screenshot. With a folder as its argument, it takes one of each theme at
// each size instead, for a look at a change.

import * as fs from "node:fs";
import * as path from "node:path";

import { root, Workbench } from "../test/workbench";

const THEMES = {
  dark: "Dark Modern",
  light: "Light Modern",
  contrast: "Default High Contrast",
  "light-contrast": "Default High Contrast Light",
};

async function shoot(
  theme: string,
  shots: [level: string, picture: string][],
  alsoPlaying = false,
): Promise<void> {
  const files = Object.fromEntries(
    shots.map(([level]) => [level, fs.readFileSync(path.join(root, "course/examples", level))]),
  );
  const bench = await Workbench.start(files, {
    "workbench.colorTheme": theme,
    "breadcrumbs.enabled": false,
  });
  try {
    await bench.load(shots[0]?.[0] ?? "");
    await bench.pick(">View: Toggle Primary Side Bar Visibility");
    for (const [level, picture] of shots) {
      await bench.open(level);
      await bench.page.waitForTimeout(2500);
      await bench.preview
        .locator("#board .thing", { hasText: "baba" })
        .first()
        .click({ force: true });
      await bench.page.waitForTimeout(800);
      await bench.page.screenshot({ path: picture });
      if (alsoPlaying) {
        await bench.page.locator(".codelens-decoration a", { hasText: "Replay" }).click();
        await bench.preview.getByRole("button", { name: "Step" }).click({ clickCount: 3 });
        await bench.page.waitForTimeout(800);
        await bench.page.screenshot({ path: picture.replace(".png", "-play.png") });
      }
    }
  } finally {
    await bench.stop();
  }
}

async function main(folder: string | undefined): Promise<void> {
  if (!folder) {
    return shoot(THEMES.dark, [["moat.baba", path.join(root, "docs/preview.png")]]);
  }
  for (const [name, theme] of Object.entries(THEMES)) {
    await shoot(
      theme,
      ["tiny", "moat", "valley"].map((it) => [
        `${it}.baba`,
        path.join(folder, `${it}-${name}.png`),
      ]),
      true,
    );
  }
}

void main(process.argv[2]);
