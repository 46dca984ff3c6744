// WebKit, the engine of Safari, by WebDriver. Playwright drives only a WebKit of its own making.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { find } from "./browser.js";
import { until } from "./player.js";
import { addressOf, scratch } from "./site.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const ENTER = "\uE007";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  #address;

  /** Opens a browser on a screen of its own, for the length of a test. */
  static async launch(t) {
    const webkit = new WebKit();
    const programs = [find("XVFB", "Xvfb"), find("WEBKIT_DRIVER", "WebKitWebDriver")];
    const screen = spawn(programs[0], ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
    const env = { PATH: process.env.PATH, HOME: scratch(), DISPLAY: `:${await addressOf(screen)}`, NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const port = await freePort();
    const driver = spawn(programs[1], ["--host=127.0.0.1", `--port=${port}`], { env, stdio: "ignore" });
    t.after(async () => {
      await webkit.#send("DELETE", "").catch(() => {});
      driver.kill();
      screen.kill();
    });
    await until(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => false));
    webkit.#address = `http://127.0.0.1:${port}/session`;
    const { sessionId } = await webkit.#send("POST", "", { capabilities: {} });
    webkit.#address += `/${sessionId}`;
    return webkit;
  }

  async #send(method, command, parameters) {
    const response = await fetch(this.#address + command, { method, body: JSON.stringify(parameters) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${command}: ${value.error}: ${value.message}`);
    return value;
  }

  /** Runs a function in the page, and gives what it returns or resolves to. */
  run = (task, ...args) => this.#send("POST", "/execute/sync", { script: `return (${task})(...arguments)`, args });

  text = (selector) => this.run((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
  waitFor = (selector, pattern = /^/) => until(async () => (await this.#has(selector)) && pattern.test(await this.text(selector)));
  #has = (selector) => this.run((wanted) => Boolean(document.querySelector(wanted)), selector);
  #find = (selector) => this.#send("POST", "/element", { using: "css selector", value: selector });

  async open(url) {
    await this.#send("POST", "/url", { url });
    await this.waitFor("body:not(.loading)");
  }

  /** Presses each key at once after the one before. */
  keys(...keys) {
    const actions = keys.flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    return this.#send("POST", "/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** Presses the mouse on one element and lifts it on another, or on the same for a click. */
  async drag(from, to = from) {
    await this.keys("x"); // a key in between says that this press is no echo of the last
    await this.run((wanted) => {
      document.querySelector(wanted).scrollIntoView({ block: "nearest" });
      for (const animation of document.getAnimations()) animation.finish();
    }, from);
    const moveTo = async (selector) => ({ type: "pointerMove", origin: await this.#find(selector), x: 0, y: 0 });
    const actions = [await moveTo(from), { type: "pointerDown", button: 0 }, await moveTo(to), { type: "pointerUp", button: 0 }];
    await this.#send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  click = (selector) => this.drag(selector);

  async chooseFile(selector, file) {
    await this.#send("POST", `/element/${(await this.#find(selector))[ELEMENT]}/value`, { text: file });
  }
}
