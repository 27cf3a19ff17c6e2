// Notices whatever may have moved a view, so that layout is read only then.
import { viewRecords } from "./views.js";

/** Inline styles that move nothing else, such as other animations write on every frame. */
const PAINT_ONLY = /(?<![\w-])(transform|translate|rotate|scale|opacity):[^;]*;?|\s/g;
/** A body's pose, which a page can write its own `transform` over. */
const POSE = /(?<![\w-])transform:[^;]*important/;

/** A path's data moves nothing but the SVG elements that hold it. */
const isInSvgView = (path: Node): boolean =>
  [...viewRecords].some(({ element }) => element instanceof SVGElement && element.contains(path));

export interface Watcher {
  /** Call after views have come or gone. */
  refresh(): void;
  /** Runs `work` without treating its writes as layout changes. */
  withoutObserving(work: () => void): void;
  stop(): void;
}

export function watchLayout(onChange: () => void): Watcher {
  const listeners = new AbortController();
  const listen = { capture: true, passive: true, signal: listeners.signal };
  for (const type of ["resize", "scroll"]) addEventListener(type, onChange, listen);
  for (const type of ["load", "transitionend", "animationend"]) document.addEventListener(type, onChange, listen);
  document.fonts?.addEventListener("loadingdone", onChange, listen);

  const handleMutations = (records: MutationRecord[]): void => {
    const matters = ({ attributeName, oldValue, target }: MutationRecord): boolean => {
      if (attributeName !== "style") return attributeName !== "d" || isInSvgView(target);
      const [before, after] = [oldValue ?? "", (target as HTMLElement).style.cssText];
      return (
        (POSE.test(before) && !POSE.test(after)) || before.replace(PAINT_ONLY, "") !== after.replace(PAINT_ONLY, "")
      );
    };
    if (records.some(matters)) onChange();
  };
  const mutations = new MutationObserver(handleMutations);
  const sizes = globalThis.ResizeObserver && new ResizeObserver(onChange);

  return {
    refresh() {
      sizes?.disconnect();
      for (const record of viewRecords) {
        for (let box: Element | null = record.element; box; box = box.parentElement) sizes?.observe(box);
      }
    },
    withoutObserving(work) {
      handleMutations(mutations.takeRecords());
      mutations.disconnect();
      work();
      mutations.observe(document, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
    },
    stop() {
      listeners.abort();
      mutations.disconnect();
      sizes?.disconnect();
    },
  };
}
