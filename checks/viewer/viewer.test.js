// The pages of `bolt view`, as a user meets them. Set PICTURES to a folder to keep a picture of each test's end.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { ROOT, SCRATCH, bolt, drawn, launch, open } from "./browser.js";
import { BALL, BLOCK, CORNER_WEDGE, CYLINDER, TERRAIN, WEDGE, place, twoCubes } from "./scenes.js";

const LAPTOP = { viewport: { width: 900, height: 560 } };
const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "light" };
const MUG = [join(ROOT, "fixtures/mug.obj"), "mug.blth"];
const CUBES = ["cubes.obj", "cubes.obj"];

const browser = await launch();
after(() => browser.close());
const REPORT = JSON.parse(bolt("cook", MUG[0], "-o", MUG[1], "--json"));
writeFileSync(join(SCRATCH, "cubes.obj"), twoCubes());

/** A test of the page of `files`, which also fails if the page logs, throws or requests anything. */
function pageTest(name, files, device, check) {
  test(name, async () => {
    bolt("view", ...files, "-o", "page.html");
    const { page, complaints } = await open(browser, "page.html", device);
    try {
      await check(page);
      await drawn(page);
      if (process.env.PICTURES) await page.screenshot({ path: join(process.env.PICTURES, `${name.replace(/\W+/g, "-")}.png`) });
    } finally {
      await page.close();
      assert.deepEqual(complaints, []);
    }
  });
}

/** What the canvas alone shows. It is read before the frame ends, after a redraw that changes nothing. */
async function picture(page) {
  const address = await page.evaluate(() => new Promise((done) => {
    document.getElementById("explode").dispatchEvent(new Event("input"));
    requestAnimationFrame(() => done(document.querySelector("canvas").toDataURL()));
  }));
  const { data } = PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));
  return Array.from({ length: data.length / 4 }, (_, index) => data.readUInt32BE(index * 4));
}

const channels = (pixel) => [24, 16, 8].map((shift) => (pixel >>> shift) & 255);
const isColorful = (pixel) => (pixel & 255) > 127 && Math.max(...channels(pixel)) - Math.min(...channels(pixel)) > 50;
const share = (pixels, counts) => pixels.filter(counts).length / pixels.length;
const difference = (before, now) => share(now, (pixel, index) => pixel !== before[index]);

async function assertEachChanges(page, actions) {
  let before = await picture(page);
  for (const [name, act] of Object.entries(actions)) {
    await act();
    const now = await picture(page);
    assert.ok(difference(before, now) > 0.002, `${name} changes nothing`);
    before = now;
  }
}

const figures = (page, id) => page.$$eval(`#${id} div`, (rows) => Object.fromEntries(rows.map((row) => [...row.children].map((cell) => cell.textContent))));
const button = (page, name) => page.getByRole("button", { name, exact: true });
const number = (page, name) => page.getByRole("spinbutton", { name });

async function drag(page, mouseButton) {
  await page.mouse.move(300, 300);
  await page.mouse.down({ button: mouseButton });
  await page.mouse.move(340, 320);
  await page.mouse.up({ button: mouseButton });
}

pageTest("it draws colored hulls over a gray model", MUG, LAPTOP, async (page) => {
  assert.ok(share(await picture(page), isColorful) > 0.1);
  assert.equal((await figures(page, "totals")).Hulls, String(JSON.parse(bolt("inspect", MUG[1], "--json")).parts[0].hulls));
  for (const name of ["Hulls", "Edges", "Grid"]) await button(page, name).click();
  const model = await picture(page);
  assert.equal(share(model, isColorful), 0);
  assert.ok(share(model, (pixel) => (pixel & 255) === 255) > 0.1);
});

pageTest("every control changes the picture", MUG, LAPTOP, async (page) => {
  await page.getByText("Size and pose").click();
  await assertEachChanges(page, {
    orbit: () => drag(page, "left"),
    pan: () => drag(page, "right"),
    zoom: () => page.mouse.wheel(0, 200).then(() => drawn(page)),
    keys: () => page.keyboard.press("ArrowLeft"),
    fit: () => page.keyboard.press("f"),
    explode: () => page.getByLabel("Explode").fill("0.3"),
    opacity: () => page.getByLabel("Opacity").fill("0.6"),
    ...Object.fromEntries(["Edges", "Grid", "Model"].map((name) => [name, () => button(page, name).click()])),
    size: () => number(page, "Size Y").fill("0.05"),
    move: () => page.getByRole("slider", { name: "Move X" }).press("PageUp"),
    turn: () => number(page, "Turn Z").fill("30"),
  });
  assert.ok(await page.locator("#card").isHidden(), "a drag is no click");
});

pageTest("a click shows a hull's figures, which follow its size and pose", CUBES, LAPTOP, async (page) => {
  const untouched = await picture(page);
  await page.mouse.click(340, 280);
  const large = { Vertices: "8", Faces: "6", Volume: "8", "Share of volume": "88.9%", Bounds: "2 × 2 × 2", Center: "1, 1, 1" };
  assert.deepEqual(await figures(page, "figures"), large);

  await page.getByText("Size and pose").click();
  for (const [name, value] of [["Size Y", "1"], ["Size Z", "-1"], ["Turn X", "90"], ["Move Y", "0.5"]]) await number(page, name).fill(value);
  assert.deepEqual(await figures(page, "figures"), { ...large, Volume: "4", Bounds: "2 × 2 × 1", Center: "1, 1.5, 1" });

  await button(page, "Reset").click();
  await page.mouse.click(580, 500);
  assert.ok(await page.locator("#card").isHidden());
  assert.equal(difference(untouched, await picture(page)), 0);
  await page.keyboard.press("]");
  assert.equal((await figures(page, "figures")).Volume, "1");
});

const column = (page, index) => page.$$eval("#hulls button", (rows, at) => rows.map((row) => Number(row.children[at].textContent)), index);
const isFalling = (values) => values.every((value, index) => index === 0 || value <= values[index - 1]);
const isInSight = (locator) => locator.evaluate((it) => {
  const { x, y, width, height } = it.getBoundingClientRect();
  return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
});

// The small cube stands out by 1 from the large one, all along its far side.
writeFileSync(join(SCRATCH, "large.obj"), twoCubes().split("\n").slice(14).join("\n"));

pageTest("hulls are colored by their error, and the worst place is marked", ["large.obj", "cubes.obj"], LAPTOP, async (page) => {
  const leaning = (pixels, high, low) => share(pixels, (pixel) => isColorful(pixel) && channels(pixel)[high] > channels(pixel)[low] + 50);
  // Seen along Z, both cubes show.
  for (const key of [...Array(4).fill("ArrowRight"), ...Array(3).fill("ArrowUp")]) await page.keyboard.press(key);
  const before = await picture(page);
  assert.ok(leaning(before, 2, 0) > 2 * leaning(before, 0, 2) && leaning(before, 0, 2) > 0.005, "the large cube is blue, and the small one red");
  assert.equal(await page.locator("#marker").textContent(), "1 (28.87%)");
  assert.match(await page.locator("#worst-place").textContent(), /^hull 0, at -1, /);
  await button(page, "Color by error").click();
  assert.ok(difference(before, await picture(page)) > 0.05);

  const edge = before.reduce((least, pixel, index) => (isColorful(pixel) ? Math.min(least, index % 600) : least), 600);
  const { x, width } = await page.locator("#marker").boundingBox();
  assert.ok(Math.abs(x + width / 2 - edge) < 40, `${x} is not at the left edge, ${edge}`);
  await page.locator("#worst").click();
  assert.deepEqual(await figures(page, "hull-error"), { Error: "1 (28.87%)" });
});

pageTest("the list of hulls sorts by error and by vertices", MUG, LAPTOP, async (page) => {
  const errors = await column(page, 2);
  assert.ok(errors.length === REPORT.hulls && isFalling(errors));
  assert.ok(Math.abs(errors[0] / REPORT.error - 1) < 0.03, "the page agrees with the report");
  await button(page, "Vertices").click();
  assert.ok(isFalling(await column(page, 1)));
  await page.locator("#hulls button").first().click();
  assert.equal((await figures(page, "figures")).Vertices, String(REPORT.max_hull_vertices));
  await button(page, "Vertices").click();
  assert.ok(isFalling((await column(page, 1)).reverse()));
  assert.equal(await page.locator("#hulls [aria-current] span").first().textContent(), String(REPORT.max_hull_vertices));
});

pageTest("a refused size changes nothing, and says why", CUBES, LAPTOP, async (page) => {
  await page.getByText("Size and pose").click();
  const before = await picture(page);
  for (const [text, reason] of [["-0.164", "must be above 0"], ["1e99", "cannot be that large"]]) {
    await number(page, "Size Y").selectText();
    await page.keyboard.type(text);
    assert.equal(await page.locator(".refusal:visible").textContent(), `Size Y ${reason}, so it stays 2.`);
    await page.keyboard.press("Enter");
    assert.equal(await number(page, "Size Y").inputValue(), "2");
    assert.equal(difference(before, await picture(page)), 0);
  }
});

// A fifth vertex has sunk into a face of the tetrahedron, as rounding makes some do.
writeFileSync(join(SCRATCH, "sunk.obj"), "v 0 0 0\nv 3 0 0\nv 0 3 0\nv 0 0 3\nv 1 1 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 5\nf 3 4 5\nf 4 2 5\n");
bolt("cook", MUG[0], "-o", "hulls.obj");

for (const files of [["sunk.obj", "sunk.obj"], [MUG[0], "hulls.obj"]]) {
  pageTest(`${files[1]} shows every vertex that it holds`, files, LAPTOP, async (page) => {
    const stored = readFileSync(join(SCRATCH, files[1]), "utf8").match(/^v /gm).length;
    assert.equal((await figures(page, "totals")).Vertices, stored.toLocaleString("en"));
  });
}

pageTest("the card leaves its hull in sight, and a double click goes to it", CUBES, LAPTOP, async (page) => {
  await page.mouse.move(590, 550);
  await page.mouse.wheel(0, 600);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(280, 260);
  await page.mouse.up({ button: "right" });
  const pixels = await picture(page);
  const spots = pixels.flatMap((pixel, index) => (isColorful(pixel) ? [index] : []));
  const spot = spots[Math.floor(spots.length * 0.3)] + 600 * 8;
  assert.ok(spot % 600 < 270 && spot / 600 < 260, "the hulls are in the top left corner");
  await page.mouse.dblclick(spot % 600, spot / 600);
  const [card, canvas] = await Promise.all(["#card", "canvas"].map((it) => page.locator(it).boundingBox()));
  assert.ok(card.x >= canvas.x + canvas.width);
  assert.ok(isColorful((await picture(page))[280 * 600 + 300]), "the hull is in the middle");
});

pageTest("Reset brings everything back into view", CUBES, LAPTOP, async (page) => {
  const before = await picture(page);
  await page.getByText("Size and pose").click();
  await number(page, "Move X").fill("500");
  await button(page, "Fit").click();
  await button(page, "Reset").click();
  assert.equal(difference(before, await picture(page)), 0);
});

pageTest("keys work on a fresh page, and after a slider", CUBES, LAPTOP, async (page) => {
  const keys = (...names) => Object.fromEntries(names.map((name) => [name, () => page.keyboard.press(name)]));
  await assertEachChanges(page, keys("ArrowLeft", "+"));
  await page.getByLabel("Explode").click();
  const exploded = await page.getByLabel("Explode").inputValue();
  await assertEachChanges(page, keys("ArrowLeft", "+", "]"));
  assert.equal(await page.getByLabel("Explode").inputValue(), exploded);
  await page.getByLabel("Explode").focus();
  await assertEachChanges(page, keys("F"));
});

pageTest("on a phone it fits, and follows fingers", MUG, PHONE, async (page) => {
  const session = await page.context().newCDPSession(page);
  const swipe = async (from, to) => {
    for (const [type, xs] of [["touchStart", from], ["touchMove", to], ["touchEnd", []]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 220, id })) });
    }
  };
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  const covered = share(await picture(page), isColorful);
  await swipe([95, 295], [145, 245]);
  assert.ok(share(await picture(page), isColorful) < covered / 2, "a pinch zooms out");
  await button(page, "Fit").tap();
  assert.equal(share(await picture(page), isColorful), covered);
  await page.touchscreen.tap(195, 240);
  assert.match(await page.locator("#hull-name").textContent(), /^Hull \d+$/);
  await assertEachChanges(page, { orbit: () => swipe([100], [130]) });
});

const shapes = [BALL, BLOCK, CYLINDER, WEDGE, CORNER_WEDGE];
const town = Array.from({ length: 400 }, (_, index) => (
  { name: `Part ${index}`, shape: shapes[index % 7] ?? BLOCK, position: [(index % 20) * 5, 2, Math.floor(index / 20) * 5], size: [3, 3, 3], collides: index % 3 > 0 }
));
writeFileSync(join(SCRATCH, "town.rbxlx"), place([{ name: "Baseplate", shape: BLOCK, position: [0, -8, 0], size: [2048, 16, 2048] }, ...town]));

pageTest("a place is drawn in a few calls, and any part of it alone", ["town.rbxlx"], LAPTOP, async (page) => {
  assert.equal((await figures(page, "totals")).Parts, "401");
  await page.evaluate(() => {
    const [gl, draw] = [document.querySelector("canvas").getContext("webgl2"), WebGL2RenderingContext.prototype.drawElementsInstanced];
    window.calls = 0;
    gl.drawElementsInstanced = (...args) => ++window.calls && draw.apply(gl, args);
  });
  await drawn(page);
  await page.evaluate(() => (window.calls = 0));
  await picture(page);
  assert.equal(await page.evaluate(() => window.calls), 2 * shapes.length);
  await page.getByLabel("Find a part").fill("part 399");
  await assertEachChanges(page, { passable: () => button(page, "CanCollide off").click(), alone: () => page.locator("#parts button").click() });
  assert.deepEqual(await figures(page, "totals"), { Volume: "14.14" });
  await assertEachChanges(page, { all: () => button(page, "Show all").click() });
});

pageTest("bounds keep their digits", ["town.rbxlx"], LAPTOP, async (page) => {
  await page.mouse.click(20, 500);
  const { Bounds, Center } = await figures(page, "figures");
  assert.deepEqual([Bounds, Center], ["2,048 × 16 × 2,048", "0, -8, 0"]);
});

// A mesh with no collision data is left out, with a note.
const NO_DATA = `<Item class="MeshPart"><Properties><string name="Name">Statue</string></Properties></Item>`;
writeFileSync(join(SCRATCH, "noted.rbxlx"), place(town, NO_DATA));

pageTest("a picked part's name, its row, the way back and the notes are in sight", ["noted.rbxlx"], LAPTOP, async (page) => {
  assert.ok(await isInSight(page.locator("#notes li")));
  await page.locator("#parts button").nth(190).click();
  for (const selector of ["h1", "#everything", "#parts [aria-current]"]) assert.ok(await isInSight(page.locator(selector)), selector);
  assert.deepEqual(await page.locator("h1, #parts [aria-current] bdi").allTextContents(), ["Part 190", "Part 190"]);

  // This part's row is not among the first 200.
  await button(page, "Show all").click();
  await page.mouse.click((await picture(page)).findLastIndex(isColorful) % 600, Math.floor((await picture(page)).findLastIndex(isColorful) / 600) - 3);
  const name = await page.locator("#parts [aria-current] bdi").textContent();
  assert.ok(Number(name.slice(5)) >= 200 && (await page.locator("#part-name").textContent()) === `Workspace.${name}`, name);
});

pageTest("a hidden part is drawn when it is shown alone", ["town.rbxlx"], LAPTOP, async (page) => {
  for (const name of ["CanCollide off", "Hulls"]) await button(page, name).click();
  await page.getByLabel("Find a part").fill("part 399");
  await page.locator("#parts button").click();
  assert.ok(share(await picture(page), (pixel) => (pixel & 255) === 255) > 0.1);
  await button(page, "Show all").click();
  assert.equal(await button(page, "CanCollide off").getAttribute("aria-pressed"), "false");
});

pageTest("exports stand side by side, and outlive a lost context", [join(ROOT, "fixtures/exports.rbxmx")], LAPTOP, async (page) => {
  const before = await picture(page);
  assert.ok(share(before, isColorful) > 0.02);
  await page.evaluate(() => new Promise((done) => {
    const canvas = document.querySelector("canvas");
    const graphics = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => graphics.restoreContext()));
    canvas.addEventListener("webglcontextrestored", () => done());
    graphics.loseContext();
  }));
  assert.equal(difference(before, await picture(page)), 0);
});

writeFileSync(join(SCRATCH, "beach.rbxlx"), place([{ name: "Hut", shape: BLOCK, position: [60, 20, 60], size: [20, 20, 20] }], TERRAIN));

pageTest("terrain is drawn under the parts", ["beach.rbxlx"], LAPTOP, async (page) => {
  assert.equal((await figures(page, "totals")).Triangles, "4,608");
  await assertEachChanges(page, { terrain: () => button(page, "Terrain").click() });
});

const HOSTILE = `</script><script>window.ran=1</script><img src=x onerror="window.ran=1"><!--/*script*/$&\\u003c \u202e名前`;
const HOSTILE_FILE = "<b id=bold>&amp;'.rbxlx";
writeFileSync(join(SCRATCH, HOSTILE_FILE), place([0, 1].map((y) => ({ name: HOSTILE, shape: BLOCK, position: [0, y, 0], size: [2, 1, 2] }))));

pageTest("hostile names stay text", [HOSTILE_FILE], LAPTOP, async (page) => {
  assert.equal(await page.locator("h1").textContent(), HOSTILE_FILE);
  assert.deepEqual(await page.locator("#parts bdi").allTextContents(), [HOSTILE, HOSTILE]);
  await page.mouse.click(300, 280);
  assert.equal(await page.locator("#part-name").textContent(), `Workspace.${HOSTILE}`);
  await button(page, "Show this part alone").click();
  assert.equal(await page.locator("h1").textContent(), HOSTILE);
  assert.deepEqual(await page.evaluate(() => [window.ran, document.scripts.length, document.querySelector("img, b")]), [undefined, 2, null]);
});
