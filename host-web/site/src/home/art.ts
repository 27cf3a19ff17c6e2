const DRAWINGS = import.meta.glob<string>("../../../generated/art/{toys,bits}/*.svg", {
  eager: true,
  query: "?url",
  import: "default",
});

/** One of the console's drawings, such as `toys/star`, as a CSS image. */
export const drawing = (name: string): string => `url("${DRAWINGS[`../../../generated/art/${name}.svg`]}")`;

/** The light and shade on a capital. */
const FINISH = `
  <filter id="gloss" x="-20%" y="-20%" width="140%" height="140%" color-interpolation-filters="sRGB">
    <feOffset in="SourceAlpha" dx="-2" dy="-3.4" result="lit"/>
    <feFlood flood-color="#dcb8d4"/>
    <feComposite in2="lit" operator="out"/>
    <feBlend in2="SourceGraphic" mode="multiply"/>
    <feComposite in2="SourceAlpha" operator="in" result="shaded"/>
    <feGaussianBlur in="SourceAlpha" stdDeviation="2"/>
    <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 1  0 0 0 24 -21" result="inner"/>
    <feOffset dx="1.8" dy="2.2"/>
    <feComposite in="inner" operator="out"/>
    <feGaussianBlur stdDeviation=".8"/>
    <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 1  0 0 0 9 -5"/>
    <feComponentTransfer><feFuncA type="linear" slope=".8"/></feComponentTransfer>
    <feComposite in2="shaded"/>
  </filter>`;

/** A capital as a glossy sticker. The O is a disc, to leave room for its face. */
export function sticker(capital: string, index: number): string {
  const glyph = (paint: string): string =>
    capital === "O"
      ? `<ellipse rx="26" ry="26" ${paint}/>`
      : `<text y="25.5" text-anchor="middle" ${paint}>${capital}</text>`;
  const edge = (colour: string, width: number, more = ""): string =>
    glyph(`fill="${colour}" stroke="${colour}" stroke-width="${width}" stroke-linejoin="round" ${more}`);
  return `<svg viewBox="-48 -42 96 84">${index ? "" : FINISH}
    <linearGradient id="coat${index}" gradientUnits="userSpaceOnUse" x1="-4" y1="-28" x2="0" y2="0">
      <stop stop-color="var(--light)"/><stop offset="1" stop-color="var(--base)"/>
    </linearGradient>
    ${edge("#0a0614", 11, 'transform="translate(3 4.5)" opacity=".9"')}${edge("#fcf6ff", 11)}${edge("#221338", 6.4)}
    ${glyph(`fill="url(#coat${index})" filter="url(#gloss)"`)}
  </svg>`;
}
