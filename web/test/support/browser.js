import { accessSync, constants } from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The program that an environment variable names, or else the first of some that is on PATH. */
export function find(setting, ...programs) {
  const places = programs.flatMap((program) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, program)));
  const found = process.env[setting] || places.find(isProgram);
  if (!found) throw new Error(`${programs[0]} is not on PATH: install it, or set ${setting} to its path`);
  return found;
}

export function launch(name = "chromium") {
  // This channel drives a stock Firefox, where Playwright's default needs its own patched one.
  if (name === "firefox") {
    return firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr"), firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } });
  }
  return chromium.launch({
    // The shell is the same engine with no window around it, so a new profile costs under half as much.
    executablePath: find("CHROMIUM", "chromium-headless-shell", "chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}
