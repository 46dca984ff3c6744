// Playing with no connection. sw.js keeps the build. The catalogue and the odds page are kept here,
// because only the page can tell sound ones from a broken upload or a login screen.
/** @import { Catalogue, Engine, Odds } from "./types.js" */
import { parseCatalogue } from "./catalogue.js";
import { FOLDER } from "./folder.js";

const ADDRESS = new URL("catalogue.json", FOLDER).href;
const ODDS = new URL("odds.html", FOLDER).href;
/** Every odds page has one of these, and a host's page for a missing file has neither. */
const ODDS_MARK = /Back to the game|<title>The odds/;
const CACHE = "pyramid catalogue";
/** How long a slow connection may hold up a player who has a kept catalogue. */
const PATIENCE_MS = 2000;

/**
 * The published catalogue if it comes in time and is sound, otherwise the kept one.
 * @param {Promise<Catalogue>} published
 * @param {Engine} engine
 * @returns {Promise<Catalogue>}
 */
export async function catalogueToStartWith(published, engine) {
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const prompt = await Promise.race([published.catch(() => null), timeout]);
  return prompt ?? keptCatalogue(engine).catch(() => published);
}

/**
 * Fetches the published catalogue and keeps it.
 * @param {Engine} engine
 */
export async function fetchCatalogue(engine) {
  try {
    const response = await fetch(ADDRESS, { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const text = await response.text();
    const catalogue = parseCatalogue(text, engine);
    await keep(ADDRESS, new Response(text));
    return catalogue;
  } catch (error) {
    throw new Error(`catalogue.json cannot be used: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/**
 * Fetches the odds page and keeps it, or keeps a note that the site has none. Gives what it says, if there is one.
 * @param {Promise<unknown>} catalogue the one fetched with it, which rejects if a login screen stands in for the site
 * @returns {Promise<Odds | null>}
 */
export async function fetchOdds(catalogue) {
  try {
    await catalogue;
    const response = await fetch(ODDS, { cache: "no-cache" });
    const html = await response.text();
    const isOdds = response.ok && ODDS_MARK.test(html);
    if (isMishap(response) || (isOdds && !html.includes("</html>"))) throw new Error("the odds page did not arrive");
    await keep(ODDS, new Response(isOdds ? html : "", { status: isOdds ? 200 : 404, headers: { "content-type": "text/html" } }));
    return isOdds ? readOdds(html) : null;
  } catch {
    return keptOdds();
  }
}

async function keptOdds() {
  const response = await kept(ODDS);
  return response?.ok ? readOdds(await response.text()) : null;
}

/**
 * @param {string} html
 * @returns {Odds}
 */
function readOdds(html) {
  // The head is left out, because the game's content security policy would report its styles.
  const page = new DOMParser().parseFromString(html.replace(/^[^]*?<\/head>/, ""), "text/html");
  const citation = page.querySelector("#by-the-numbers ~ blockquote")?.textContent;
  return {
    numbers: page.getElementById("by-the-numbers")?.textContent ?? "",
    rules: citation?.match(/Rules: (.*?)\. Counted over/)?.[1] ?? "",
  };
}

/** @param {Response} response */
const isMishap = ({ status }) => status >= 500 || status === 408 || status === 429;

/**
 * @param {string} address
 * @param {Response} response
 */
async function keep(address, response) {
  try {
    await (await caches.open(CACHE)).put(address, response);
  } catch {
    // with storage blocked the game still plays online
  }
}

/** @param {string} address */
async function kept(address) {
  try {
    return await caches.match(address, { cacheName: CACHE });
  } catch {
    return undefined;
  }
}

/** @param {Engine} engine */
async function keptCatalogue(engine) {
  const response = await kept(ADDRESS);
  if (!response) throw new Error("no catalogue is kept");
  return parseCatalogue(await response.text(), engine);
}

/**
 * Keeps whatever is missing for offline play. Another app on the host may clear the caches at any time.
 * @param {Engine} engine
 * @returns {Promise<"ready" | "incomplete" | "unsupported">}
 */
export async function keepGame(engine) {
  try {
    if (!navigator.serviceWorker) return "unsupported"; // as on plain http
    await caches.has(CACHE); // throws if storage is blocked
    const worker = await activeWorker().catch(activeWorker);
    if (!(await keepsDeals())) await fetchOdds(fetchCatalogue(engine));
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ script: import.meta.url }, [port2]);
    const keptPage = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    return keptPage && (await keepsDeals()) ? "ready" : "incomplete";
  } catch (error) {
    const blocked = error instanceof DOMException && ["SecurityError", "NotSupportedError"].includes(error.name);
    // A script that the host answers with a page of HTML is a SecurityError too.
    return blocked && !error.message.includes("MIME") ? "unsupported" : "incomplete";
  }
}

const keepsDeals = async () => Boolean((await kept(ADDRESS)) && (await kept(ODDS)));

async function activeWorker() {
  const known = await navigator.serviceWorker.getRegistration(FOLDER);
  if (known?.active && known.scope === FOLDER.href) {
    known.update().catch(() => {}); // a new build shows from the next visit
    return known.active;
  }
  const registration = await navigator.serviceWorker.register(new URL("sw.js", FOLDER), { updateViaCache: "none" });
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (!registration.active) throw new Error("the worker could not fetch a whole build");
  return registration.active;
}
