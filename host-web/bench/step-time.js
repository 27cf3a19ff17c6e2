/** Runs in the page. Time moves by 1/60 s in each frame that is asked for, however busy the machine is. */
export function stepTime() {
  const nextFrame = requestAnimationFrame.bind(window);
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map();
  let [now, lastId] = [0, 0];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  /** @param {number} count @param {() => void} done */
  function play(count, done) {
    if (!count) return done();
    nextFrame(() => {
      now += 1000 / 60;
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
      play(count - 1, done);
    });
  }
  Object.assign(window, { play });
}
