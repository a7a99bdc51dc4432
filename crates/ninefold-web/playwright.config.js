import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./scripts/hosts.js";

// The two hosts have the same pages. They differ in the engine and the way to it, the base path, and offline use. So a
// test runs on `ninefold serve` unless its title has a tag: `@static` for the static site alone, and `@both` if it
// touches one of those differences. Between them, the `@both` tests call every operation that the app uses.
export default defineConfig({
  testDir: "tests/browser",
  outputDir: "../../target/playwright",
  reporter: "list",
  // Each test has its own browser storage, and each worker its own host on a free port.
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A loaded machine can lose a race with the layout. The report lists a test that needed this as flaky.
  retries: process.env.CI ? 2 : 0,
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
    { name: "static", grep: /@static|@both/ },
  ],
});
