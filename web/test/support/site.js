// Catalogues from the real command, on the real site. scripts/test-web.sh builds both.
import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { copyFileSync, cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { Host } from "./host.js";

export const BUILD = process.env.WEB_TEST_BUILD;
if (!BUILD) throw new Error("run this through scripts/test-web.sh");

export const scratch = () => mkdtempSync(path.join(BUILD, "scratch-"));

/** Dailies start the day before, on 1 January 2026. */
const env = { ...process.env, SOURCE_DATE_EPOCH: String(Date.parse("2026-01-02T12:00:00Z") / 1000) };

export function pyramidgen(...args) {
  return execFileSync(path.join(BUILD, "pyramidgen"), args, { encoding: "utf8", stdio: "pipe", env });
}

/**
 * Gives a new folder with what the pipeline writes for the flags of `run`, or for a list of commands, each a list
 * of arguments. All the test files share one run of it.
 */
export function generate(flags = "--count 30") {
  const commands = Array.isArray(flags) ? flags : [["run", ...flags.split(" ")]];
  const shared = path.join(BUILD, `run ${hash("sha256", JSON.stringify(commands))}`);
  if (!existsSync(shared)) {
    const run = scratch();
    for (const command of commands) pyramidgen(...command, "--out", run);
    try {
      renameSync(run, shared);
    } catch (error) {
      if (!existsSync(shared)) throw error; // or else another file's test was quicker
    }
  }
  const folder = scratch();
  cpSync(shared, folder, { recursive: true });
  return folder;
}

/** One of the commands for `generate`, which adds to a named level. */
export const command = (verb, level, flags) => [verb, "--level", level, ...flags.split(" ")];

export const SCRIPT = path.resolve("../scripts/site.sh");

/** Gives a new folder with what a release archive holds, and this build of the game. */
export function unpackArchive(game = path.join(BUILD, "site")) {
  const folder = scratch();
  cpSync(game, path.join(folder, "site"), { recursive: true });
  symlinkSync(path.join(BUILD, "pyramidgen"), path.join(folder, "pyramidgen"));
  cpSync(SCRIPT, path.join(folder, "scripts", "site.sh"));
  writeFileSync(path.join(folder, "go"), "#!/bin/sh\nexit 1\n", { mode: 0o755 }); // any use of Go fails
  return folder;
}

/** An environment in which the programs of a folder are found first. */
export const withPrograms = (folder) => ({ ...process.env, PATH: folder + path.delimiter + process.env.PATH });

/** Unpacks an archive, and gives a function that runs its site.sh. */
export function archive(game) {
  const folder = unpackArchive(game);
  return (...args) => spawnSync(path.join(folder, "scripts", "site.sh"), args, { encoding: "utf8", env: withPrograms(folder) });
}

/** The address that a server prints once it answers. */
export async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) return line;
  throw new Error("the server ended before it printed its address");
}

export class Site {
  host = new Host();

  /** Serves a new copy of the game for the length of a test, under a path as most hosts would. */
  static async publish(t, flags) {
    const site = new Site();
    site.folder = scratch();
    cpSync(path.join(BUILD, "site"), site.folder, { recursive: true });
    site.upload(flags);
    t.after(() => site.stop());
    site.url = await site.host.start(site.folder);
    return site;
  }

  /** Replaces the catalogue and the odds page with those of another run. */
  upload(flags) {
    this.run = generate(flags);
    for (const name of ["catalogue.json", "odds.html"]) {
      rmSync(this.path(name), { force: true });
      if (existsSync(path.join(this.run, name))) copyFileSync(path.join(this.run, name), this.path(name));
    }
    this.catalogue = JSON.parse(this.read("catalogue.json"));
  }

  /** Publishes the run's catalogue with some of its fields changed. */
  amend(fields) {
    this.write("catalogue.json", JSON.stringify({ ...this.catalogue, ...fields }));
  }

  /** Makes a later build whose title begins with `word`, and gives its folder, not yet uploaded. `change` may edit it further. */
  nextBuild(word, change) {
    const folder = scratch();
    cpSync(this.path(this.build), folder, { recursive: true });
    for (const name of ["files.js", "index-as-built.txt"]) rmSync(path.join(folder, name));
    cpSync("page", folder, { recursive: true });
    writeFileSync(path.join(folder, "index.html"), readFileSync("page/index.html", "utf8").replace("<title>", `<title>${word} `));
    change?.(folder);
    execFileSync(path.join(BUILD, "seal"), [folder]);
    return folder;
  }

  /** Uploads a build, as a host does that keeps nothing of the last. */
  deploy(folder) {
    for (const name of readdirSync(this.folder).filter((each) => each.startsWith("build-"))) rmSync(this.path(name), { recursive: true });
    cpSync(folder, this.folder, { recursive: true });
  }

  /** The folder of the build that the page names. */
  get build() {
    return this.read("index.html").match(/build-[0-9a-f]{12}/)[0];
  }

  path = (name) => path.join(this.folder, name);
  read = (name) => readFileSync(this.path(name), "utf8");
  write = (name, content) => writeFileSync(this.path(name), content);
  level = (level) => this.catalogue.deals.filter((deal) => deal.level === level).map(({ deal }) => deal);
  lineOf = (number) => this.catalogue.deals.find(({ deal }) => deal === number).line.split(" ");
  stop = () => this.host.stop();
}
