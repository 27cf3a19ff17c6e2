// `letters()`, beside the browser's own layout of the same text.
import { expect, type Page } from "@playwright/test";
import { openBlank, shareThatDiffers, test } from "./support/browser.ts";

type Entry = typeof import("wobble-physics/text");

const split = (page: Page): Promise<string[]> =>
  page.evaluate(() => (wobble as unknown as Entry).letters(document.querySelector("h1")).map((it) => it.textContent));

/** Safari's segmenter does not count a number as a word. */
const segmentAsSafariDoes = (page: Page): Promise<void> =>
  page.evaluate(() => {
    Object.assign(Intl, {
      Segmenter: class extends Intl.Segmenter {
        override segment(text: string): Intl.Segments {
          const segments = [...super.segment(text)].map((it) => ({ ...it, isWordLike: /\p{L}/u.test(it.segment) }));
          return segments as unknown as Intl.Segments;
        }
      },
    });
  });

test("letters() keeps markup, emoji and what a screen reader hears, however often it is called", async ({ page }) => {
  await openBlank(page, "<h1>Hi <em>é👩‍🚀</em> &lt;b&gt;</h1>", "text");
  const split = await page.evaluate(() => {
    const { letters } = wobble as unknown as Entry;
    letters(document.querySelector("h1"));
    return letters(document.querySelector("h1")).map(
      (letter) => letter.textContent + (letter.closest("em") ? "*" : ""),
    );
  });
  expect(split).toEqual(["H", "i", "é*", "👩‍🚀*", "<", "b", ">"]);
  await expect(page.getByRole("heading")).toHaveAccessibleName("Hi é👩‍🚀 <b>");
});

for (const [direction, text] of [
  ["ltr", "Wobble is state-of-the-art physics"],
  ["ltr", "Hello שלום 2026 עולם, all"],
  ["rtl", "שלום Wobble 2026"],
  ["rtl", "שלום 12 34 עולם!"],
  ["rtl", "בשעה 12:30 רק 50%"],
  ["rtl", "ב2026 או ב-1,500.5"],
  ["rtl", "עמודים 10-12 ₪30"],
]) {
  test(`each letter of "${text}" stays where it was`, async ({ page }) => {
    await openBlank(page, `<h1 dir=${direction} style="width:20.5ch;font:16px monospace">${text}</h1>`, "text");
    await segmentAsSafariDoes(page);
    const [before, after] = await page.locator("h1").evaluate((heading) => {
      const place = (thing: Range | Element) => {
        const { x, y } = thing.getBoundingClientRect();
        return [x, y];
      };
      const node = heading.firstChild!;
      const ranges = [...node.textContent!.matchAll(/\S/g)].map(({ index }) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        return place(range);
      });
      return [ranges.flat(), (wobble as unknown as Entry).letters(heading).flatMap(place)];
    });
    expect(after.map((at, index) => Math.abs(at - before[index]!) < 2)).toEqual(before.map(() => true));
  });
}

test("the owner of a split text can still change, move and remove its nodes", async ({ page }) => {
  await openBlank(page, "<h1></h1>", "text");
  const heading = page.getByRole("heading");
  const nodes = await heading.evaluateHandle((element) => {
    const texts = { first: new Text("one "), second: new Text("two "), third: new Text("three ") };
    element.append(...Object.values(texts));
    return texts;
  });
  await split(page);
  await nodes.evaluate(({ first }) => void (first.nodeValue = "new "));
  await expect(heading).toHaveAccessibleName("new two three");
  expect((await split(page)).join("")).toBe("newtwothree");
  await nodes.evaluate(({ first, third }) => void first.parentNode!.insertBefore(third, first));
  await expect(heading).toHaveAccessibleName("three new two");
  await nodes.evaluate(({ second }) => void document.querySelector("h1")!.removeChild(second));
  await expect(heading).toHaveAccessibleName("three new");
  await nodes.evaluate(({ first, second }) => {
    first.data = "";
    first.after(second);
  });
  await expect(heading).toHaveAccessibleName("three two");
  expect((await split(page)).join("")).toBe("threetwo");
});

test("restoreText() gives back the same markup and nodes, with a change made just before", async ({ page }) => {
  const markup = 'Hi <span style="background:linear-gradient(red,blue) text">all <b>of</b></span> <!-- -->you';
  await openBlank(page, `<h1>${markup}</h1>`, "text");
  const result = await page.locator("h1").evaluate((heading) => {
    const { letters, restoreText } = wobble as unknown as Entry;
    const nodes = [...heading.childNodes];
    letters(heading);
    nodes[0]!.nodeValue = "Bye ";
    restoreText(heading);
    return [heading.innerHTML, [...heading.childNodes].map((node) => nodes.indexOf(node))];
  });
  expect(result).toEqual([markup.replace("Hi", "Bye"), [0, 1, 2, 3, 4]]);
});

test("a headline is copied once, also in a browser that knows only -webkit-user-select", async ({ page }) => {
  await openBlank(page, "<h1>Make it wobble</h1>", "text");
  const copied = await page.locator("h1").evaluate((heading) => {
    const { prototype } = CSSStyleDeclaration;
    const original = Object.defineProperty({}, "cssText", Object.getOwnPropertyDescriptor(prototype, "cssText")!);
    Object.defineProperty(prototype, "cssText", {
      set(text: string) {
        Reflect.set(original, "cssText", text.replace(/(?<!-)user-select:\w+/, ""), this);
      },
    });
    (wobble as unknown as Entry).letters(heading);
    getSelection()!.selectAllChildren(heading);
    return getSelection()!.toString();
  });
  expect(copied.trim()).toBe("Make it wobble");
});

test("text with no spaces wraps, words that join stay whole, and a drawing is left alone", async ({ page }) => {
  const japanese = "物理で動く見出しを、あなたのページに十行で追加できます。";
  const drawing = "<svg><text>logo</text></svg>";
  await openBlank(page, `<h1 style="width:320px">${japanese} سلام ${drawing}</h1>`, "text");
  expect(await split(page)).toEqual([...japanese, "سلام"]);
  expect(await page.locator("h1").evaluate((heading) => heading.scrollWidth)).toBe(320);
  expect(await page.locator("h1").innerHTML()).toContain(drawing);
});

for (const [name, markup] of [
  [
    "a gradient",
    '<span style="background:linear-gradient(90deg,red,blue) text;color:transparent">make it wobble</span>',
  ],
  ["lines", '<a href="#">make</a> <s><b>it wobble</b></s>'],
  ["capitals", '<span style="text-transform:capitalize">make it wobble</span>'],
]) {
  test(`a headline with ${name} looks as it did`, async ({ page }) => {
    // With letters 20 px apart, none falls between pixels.
    await openBlank(page, `<h1 style="font:32px monospace;letter-spacing:calc(20px - 1ch)">${markup}</h1>`, "text");
    const picture = async () => (await page.locator("h1").screenshot()).toString("base64");
    const before = await picture();
    await page.locator("h1").evaluate((heading) => {
      for (const letter of (wobble as unknown as Entry).letters(heading)) letter.style.willChange = "transform";
    });
    expect(await shareThatDiffers(page, [before, await picture()])).toBeLessThan(0.02);
  });
}
