// Remakes the README's picture: `node checks/viewer/picture.js`, once `.ci/viewer` has run.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ROOT, bolt, drawn, launch, open } from "./browser.js";

const mug = join(ROOT, "fixtures/mug.obj");
bolt("cook", mug, "-o", "mug.blth", "--mode", "decompose");
bolt("view", mug, "mug.blth", "-o", "mug.html");

const browser = await launch();
const { page } = await open(browser, "mug.html", { viewport: { width: 1080, height: 536 } });
// A gradient would take most of the file's bytes.
await page.addStyleTag({ content: "main { background: #20242f }" });
await page.getByLabel("Explode").fill("0.15");
await page.getByLabel("Opacity").fill("1");
await page.getByText("Size and pose").click();
await page.mouse.move(400, 280);
await page.mouse.wheel(0, -130);
await drawn(page);
const picture = PNG.sync.read(await page.screenshot());
// Six bits a channel look the same here, and pack far better.
picture.data.forEach((value, index) => (picture.data[index] = value | 3));
writeFileSync(join(ROOT, "docs/images/cooked.png"), PNG.sync.write(picture, { colorType: 2, deflateStrategy: 0, filterType: 0 }));
await browser.close();
