// What a replay must know of the page and its window.
import { addressOf, NO_RECORD, scrollerOf } from "./elements.js";
import type { PageState, ScrollPosition, WindowState } from "./format.js";

export const MEDIA = { reducedMotion: "(prefers-reduced-motion: reduce)", dark: "(prefers-color-scheme: dark)" };

export const windowState = (): WindowState => ({
  width: innerWidth,
  height: innerHeight,
  reducedMotion: matchMedia(MEDIA.reducedMotion).matches,
  dark: matchMedia(MEDIA.dark).matches,
});

export const environment = (): Pick<PageState, "browser" | "pixelRatio" | "scrollbar"> => ({
  browser: navigator.userAgent.replace("Headless", ""),
  pixelRatio: devicePixelRatio,
  scrollbar: innerWidth - (document.documentElement?.clientWidth ?? innerWidth),
});

export function scrollPosition(target: EventTarget): ScrollPosition {
  const { scrollLeft, scrollTop } = scrollerOf(target);
  return [addressOf(target), scrollLeft, scrollTop];
}

export function pageState(): PageState {
  const elements = [...document.querySelectorAll("body *")];
  const scrolled = [document, ...elements.filter((element) => element.scrollLeft || element.scrollTop)];
  const { activeElement, body } = document;
  return {
    // The fragment may hold an access token.
    url: location.pathname + location.search,
    ...windowState(),
    scrolls: scrolled.map(scrollPosition),
    focus:
      activeElement && activeElement !== body && !activeElement.closest(`[${NO_RECORD}]`)
        ? addressOf(activeElement)
        : undefined,
    isLoading: document.readyState !== "complete" || document.fonts?.status === "loading",
    ...environment(),
  };
}

/** The statement that tells `wobble replay` what part of the page to draw. */
export const viewportStatement = (): string => `viewport 0 ${innerWidth} ${innerHeight} ${scrollX} ${scrollY}`;
