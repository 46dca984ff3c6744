// A static host on this computer, with the habits and the faults of real ones.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png", ".json": "application/json" };
export const PATH = "/games/pyramid";

export class Host {
  /** Lets browsers keep every answer for a year. */
  caches = false;
  /** Redirects odds.html to odds, and index.html to the folder. */
  dropsHtml = false;
  /** Redirects the folder to its name with no slash. */
  dropsSlash = false;
  /** Labels a .gz file so that the browser unpacks it. */
  unpacks = false;
  /** Gives "hang", "fail" or a promise to wait for, by the file's name. */
  trouble = () => {};

  #server = createServer((request, response) => this.#answer(request, response));

  async start(folder) {
    this.folder = folder;
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.#server.address().port}${PATH}/`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request, response) {
    const { pathname, search } = new URL(request.url, "http://127.0.0.1");
    const redirect = (to) => response.writeHead(308, { location: PATH + to + search }).end();
    if (!`${pathname}/`.startsWith(`${PATH}/`)) return response.writeHead(404).end();
    const rest = pathname.slice(PATH.length);
    if (this.dropsSlash && rest === "/") return redirect("");
    if (this.dropsHtml && rest.endsWith(".html")) return redirect(rest.replace(/(index)?\.html$/, ""));

    const name = rest.slice(1) || "index";
    const file = path.join(this.folder, path.extname(name) ? name : `${name}.html`);
    const trouble = await this.trouble(path.basename(file));
    if (trouble === "hang") return;
    if (trouble === "fail") return response.writeHead(503).end();
    if (!existsSync(file)) return response.writeHead(404).end();
    if (this.unpacks && file.endsWith(".gz")) response.setHeader("content-encoding", "gzip");
    response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
    response.setHeader("cache-control", this.caches ? "max-age=31536000" : "no-store");
    response.end(readFileSync(file));
  }
}
