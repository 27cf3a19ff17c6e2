import { resolve } from "node:path";

export const SITE = resolve(import.meta.dirname, "..");
export const PACKAGE = resolve(SITE, "..");
export const PROJECT = resolve(PACKAGE, "..");
export const ART = resolve(PROJECT, "apps/art");
export const DRAWINGS = resolve(PACKAGE, "generated/art");
