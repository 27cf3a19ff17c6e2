// Temporary npm projects that have the packed package installed, as a user's project would.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export class Project {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "wobble-project-")));

  /** Installs the tarball, and these packages from the registry. */
  constructor(...packages: string[]) {
    this.write({ "package.json": "{}" });
    const tarball = this.run("npm", "pack", "--silent", "--ignore-scripts", resolve("."));
    this.run("npm", "install", "--loglevel=error", "--prefer-offline", "--no-audit", `./${tarball}`, ...packages);
  }

  path(file: string): string {
    return join(this.root, file);
  }

  write(files: Record<string, string>): void {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), text);
    }
  }

  /** Returns what the program printed. If it fails, the error has that too. */
  run(program: string, ...args: string[]): string {
    // Playwright forces colour on, and Node would then colour the numbers that it prints.
    const env = { ...process.env, FORCE_COLOR: "0" };
    try {
      return execFileSync(program, args, { cwd: this.root, env, encoding: "utf8" }).trim();
    } catch (cause) {
      throw new Error(`${program} failed:\n${(cause as { stdout?: string }).stdout}`, { cause });
    }
  }

  remove(): void {
    rmSync(this.root, { recursive: true });
  }
}
