// Plays each frame's samples straight after the last frame's.

/** It must match `player/src/lib.rs`. */
const SAMPLE_RATE = 48_000;
/** Seconds by which a sound is delayed, so that a late frame leaves no gap. */
const LATENCY = 0.05;
/** Samples are dropped while more than this many seconds are queued. */
const MAX_LATENCY = 0.2;

export class Speaker {
  isOn = true;
  #context?: AudioContext;
  /** When what is queued runs out. */
  #end = 0;

  /** A browser allows sound only after a click or a key. */
  unlock(): void {
    if (navigator.userActivation.isActive)
      void (this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE })).resume();
  }

  /** Left and right samples are interleaved. */
  play(stereo: Int16Array): void {
    const context = this.#context;
    if (!context || !this.isOn || !stereo.some(Boolean) || this.#end > context.currentTime + MAX_LATENCY) return;
    const buffer = context.createBuffer(2, stereo.length / 2, SAMPLE_RATE);
    for (const side of [0, 1]) {
      buffer.getChannelData(side).forEach((_, index, channel) => (channel[index] = stereo[2 * index + side]! / 0x8000));
    }
    if (this.#end < context.currentTime) this.#end = context.currentTime + LATENCY;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end);
    this.#end += buffer.duration;
  }
}
