import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = Number(process.env.PORT ?? 4179);

/** The system's Chromium. With none, Playwright looks for its own. */
export const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  reporter: "list",
  // With no GPU, one browser keeps two cores busy.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: `http://localhost:${PORT}/`,
    viewport: { width: 800, height: 600 },
    launchOptions: {
      executablePath,
      args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-partial-raster"],
    },
  },
  // Each project is a step of CI.
  projects: [
    { name: "chromium", testIgnore: ["other-browsers.spec.ts", "next.spec.ts"] },
    { name: "other-browsers", testMatch: "other-browsers.spec.ts" },
    { name: "next", testMatch: "next.spec.ts" },
  ],
  webServer: { command: `vite preview site --port ${PORT} --strictPort`, port: PORT },
});
