import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./scripts/hosts.js";

// Every test runs on both hosts, unless its title has the tag of one.
export default defineConfig({
  testDir: "tests/browser",
  outputDir: "../../target/playwright",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: LAUNCH,
    actionTimeout: 30_000,
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "served", grepInvert: /@static/ },
    { name: "static", grepInvert: /@served/ },
  ],
});
