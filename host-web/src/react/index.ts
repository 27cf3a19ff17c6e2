"use client";

export { createWorld } from "../index.js";
