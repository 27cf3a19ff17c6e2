export const PANEL_STYLE = `
  * { box-sizing: border-box; margin: 0 }
  html { overflow: hidden; color-scheme: dark; background: #171226; color: #fcf6ff }
  body { display: grid; gap: 10px; padding: 10px 12px 12px; font: 12px/16px system-ui, sans-serif; user-select: none }
  header, .row { display: flex; align-items: center; gap: 6px }
  h1 { font: inherit; font-weight: 700 }
  .status { flex: 1; color: #cbbde2; font-variant-numeric: tabular-nums; white-space: nowrap; overflow: hidden }
  button { border: 0; border-radius: 8px; padding: 0; background: #2a2148; color: inherit; font: inherit; cursor: pointer }
  button:hover { background: #3a2d68 }
  :focus-visible { outline: 2px solid #fcf6ff; outline-offset: 1px }
  svg { display: block; margin: auto; width: 16px; height: 16px; fill: currentColor; stroke: currentColor;
    stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round }
  .icon { flex: none; width: 30px; height: 30px }
  header .icon:not(:hover) { background: none }
  header .icon { width: 24px; height: 24px; margin-right: -4px; color: #cbbde2 }
  .play, .play:hover { background: #ffd23f; color: #221338 }
  input { flex: 1; min-width: 0; height: 30px; margin-left: 4px; accent-color: #ffd23f; cursor: pointer }
  .layers { display: grid; grid-template-columns: repeat(4, auto); gap: 4px; font-size: 11px }
  .layers button { display: flex; align-items: center; gap: 5px; height: 24px; padding: 0 7px; border-radius: 12px }
  .layers button::before { content: ""; flex: none; width: 6px; height: 6px; border: 1.5px solid var(--colour);
    border-radius: 50%; background: var(--colour) }
  .layers [aria-pressed="false"] { background: none; color: #a395c2 }
  .layers [aria-pressed="false"]::before { background: none }
`;
