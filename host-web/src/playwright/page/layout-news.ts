// An engine learns that the layout may have changed from observers and events, which come when the browser draws. A
// replay draws at other times than its recording did, so it goes by the tape, which says when the views were measured.
import { engines, patch } from "../../inspector/index.js";

/** Keeps that news from the engines while `isMuted`. Changes to the DOM still reach them, at their exact times. */
export function muteLayoutNews(isMuted: () => boolean): void {
  const gated = <Listener>(listener: Listener): Listener => {
    const engine = engines().find(({ relayout }) => relayout === listener);
    return engine ? ((() => isMuted() || engine.relayout()) as Listener) : listener;
  };
  patch(
    EventTarget.prototype,
    "addEventListener",
    (add) =>
      function (this: EventTarget | undefined, type, listener, options) {
        add.call(this ?? window, type, gated(listener), options);
      },
  );
  window.ResizeObserver = class extends ResizeObserver {
    constructor(callback: ResizeObserverCallback) {
      super(gated(callback));
    }
  };
}
