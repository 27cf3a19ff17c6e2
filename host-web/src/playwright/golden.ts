// Chooses what a replay is compared with, and keeps goldens as Playwright keeps its own snapshots.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import type { TestInfo } from "@playwright/test";
import type { Recorded } from "../tape/recorder.js";
import type { Script } from "./protocol.js";
import { readHashes, readTape, type Tape } from "./tape-file.js";

const hashesOf = (file: string): string => `${file.slice(0, file.length - extname(file).length)}.hashes`;

const digestOf = (value: unknown, digits: number): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, digits);

function readText(file: string): string {
  if (!existsSync(file)) throw new Error(`Wobble: there is no recording at ${file}`);
  const bytes = readFileSync(file);
  // Windows PowerShell saves text as UTF-16.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export function writeRecording(file: string, { tape, hashes }: Recorded): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, tape);
  writeFileSync(hashesOf(file), hashes);
}

/**
 * A recording is its own golden until a replay of it is accepted. That replay is then kept among the test's
 * snapshots, as a recording that names the original by a digest. The original is never written.
 */
export class Golden {
  readonly script: Script;
  /** The name of its files, without a suffix. */
  readonly name: string;
  /** The file that is played and compared with. */
  readonly file: string;
  /** The words that end the first line of a golden. */
  readonly headerWords: string;
  readonly #snapshot: string;
  readonly #info: TestInfo;

  /** `ordinal` counts the replays of one test. */
  constructor(recording: string, ordinal: number, info: TestInfo) {
    const original = readTape(readText(recording), recording);
    const digest = digestOf(original.steps, 16);
    this.#info = info;
    // One recording may be played at several addresses, or after other set-ups, so each replay has its own golden.
    this.name = `${basename(recording, extname(recording))}-${digestOf([...info.titlePath.slice(1), ordinal], 8)}`;
    this.#snapshot = info.snapshotPath(`${this.name}.ops`);
    this.headerWords = `source=web from=${digest}`;
    const mayHaveGolden = info.config.updateSnapshots !== "all" && existsSync(this.#snapshot);
    const golden = mayHaveGolden ? readTape(readText(this.#snapshot), this.#snapshot) : undefined;
    const [file, tape]: [string, Tape] =
      golden?.header.from === digest ? [this.#snapshot, golden] : [recording, original];
    const hashes = existsSync(hashesOf(file))
      ? readHashes(readText(hashesOf(file)), hashesOf(file), tape.ticks)
      : undefined;
    this.file = file;
    this.script = { tape, hashes, playsOn: this.#isUpdating || this.#isIgnored };
  }

  get #isUpdating(): boolean {
    return /^(all|changed)$/.test(this.#info.config.updateSnapshots);
  }

  get #isIgnored(): boolean {
    return !!this.#info.project.ignoreSnapshots;
  }

  /** Call it with the whole replay, unless that has failed. */
  accept(replayed: Recorded, hasDiffered: boolean): void {
    const { updateSnapshots } = this.#info.config;
    const isMissing = !this.script.hashes;
    if (this.#isIgnored) return;
    if (isMissing && !this.#isUpdating) {
      if (updateSnapshots === "missing") writeRecording(this.#snapshot, replayed);
      const ending = updateSnapshots === "missing" ? `, so a golden was written to ${this.#snapshot}` : "";
      throw new Error(`Wobble: there are no hashes at ${hashesOf(this.file)}${ending}.`);
    }
    if (isMissing || hasDiffered) {
      writeRecording(this.#snapshot, replayed);
      console.log(`${this.#snapshot} is re-generated, writing actual.`);
    } else if (this.#isUpdating && this.file !== this.#snapshot) {
      // The original holds again, so any golden is out of date.
      for (const file of [this.#snapshot, hashesOf(this.#snapshot)]) rmSync(file, { force: true });
    }
  }
}
