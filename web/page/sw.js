// Keeps one whole build of the page, so that it opens with no connection. It serves and keeps
// only files that match their published hashes. web/seal writes the list, and its address here.
importScripts("files.js");

const worker = /** @type {ServiceWorkerGlobalScope & {BUILD: string, SHA256: Record<string, string>}} */ (
  /** @type {unknown} */ (self)
);
const FOLDER = worker.registration.scope;
// Caches belong to the whole host, which may publish several games.
const FAMILY = `pyramid page ${FOLDER} `;
const CACHE = FAMILY + worker.BUILD;
const PAGE = `${FOLDER}index.html`;
const HASHES = new Map(Object.entries(worker.SHA256).map(([name, hash]) => [`${FOLDER}${worker.BUILD}/${name}`, hash]));
const FILES = [PAGE, ...HASHES.keys()];

/** The odds page is replaced without a new build. js/offline.js keeps it. */
const ODDS = `${FOLDER}odds.html`;
const ODDS_CACHE = "pyramid catalogue";
/** How long a slow connection may hold up a player who has a kept page. */
const PATIENCE_MS = 1000;
const GZIP_FIRST_BYTE = 0x1f;

// Taking over at once changes no open page: each asks only for the folder of its own build.
worker.addEventListener("install", (event) => event.waitUntil(keepBuild().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !address.startsWith(FOLDER)) return;
  const name = address.slice(FOLDER.length);
  // Many hosts redirect to the name without .html.
  if (["", "index", "index.html"].includes(name)) event.respondWith(page(event));
  else if (["odds", "odds.html"].includes(name) && request.mode === "navigate") event.respondWith(odds(request));
  else if (HASHES.has(address)) event.respondWith(soundCopy(address));
  else if (name.startsWith("build-")) event.respondWith(ofAnotherBuild(request));
});

// A page asks whether it would open with no connection. What is missing or broken is mended first.
worker.addEventListener("message", (event) => {
  const answer = async () => {
    const [build] = await Promise.allSettled([keepBuild(), dropOldBuilds(event.data.script)]);
    event.ports[0].postMessage(build.status === "fulfilled");
  };
  event.waitUntil(answer());
});

/** Rejects unless every file is kept. The page comes last, so that it is never kept without the rest. */
async function keepBuild() {
  await Promise.all([...HASHES.keys()].map(soundCopy));
  await soundCopy(PAGE);
  if (!(await isWhole())) throw new Error("the cache did not take every file");
}

async function isWhole() {
  return (await (await caches.open(CACHE)).keys()).length === FILES.length;
}

/**
 * Old builds go once the only open page is of this one.
 * @param {string} script the address of a script of the page that asks
 */
async function dropOldBuilds(script) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (!HASHES.has(script) || installing || waiting || windows.filter(({ url }) => url.startsWith(FOLDER)).length > 1) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

/**
 * A maintainer may add to index.html without a new build, so the host is asked first. Its page is taken
 * only if it is of this build: another build is shown once its own worker has kept it whole.
 * @param {FetchEvent} event
 */
async function page(event) {
  const kept = (await isWhole().catch(() => false)) && (await caches.match(PAGE, { cacheName: CACHE }));
  // With files missing from the cache, any page of the host's is the safer: it may have dropped this build.
  if (!kept || !(await isSound(PAGE, kept))) return fetch(event.request);
  const published = downloadSound(PAGE, "no-cache");
  event.waitUntil(published.catch(() => {})); // a late one is kept for next time
  return ifInTime(published, kept);
}

/** @param {Request} request */
async function odds(request) {
  const kept = await caches.match(ODDS, { cacheName: ODDS_CACHE }).catch(() => null);
  return kept?.ok ? ifInTime(download(ODDS, "no-cache"), kept) : fetch(request);
}

/**
 * @param {Promise<Response>} published
 * @param {Response} kept
 * @returns {Promise<Response>}
 */
function ifInTime(published, kept) {
  return Promise.race([published.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** @param {Request} request */
async function ofAnotherBuild(request) {
  return (request.cache !== "reload" && (await caches.match(request.url))) || fetch(request);
}

/**
 * The kept file if it is sound, otherwise the host's, which is then kept.
 * @param {string} address
 */
async function soundCopy(address) {
  const kept = await caches.match(address, { cacheName: CACHE }).catch(() => null);
  if (kept && (await isSound(address, kept))) return kept;
  // The second try is for a failed request, and for a bad copy in the browser's own cache.
  return downloadSound(address, "default").catch(() => downloadSound(address, "reload"));
}

/**
 * Fetches a file of this build and keeps it.
 * @param {string} address
 * @param {RequestCache} cache
 */
async function downloadSound(address, cache) {
  const response = await download(address, cache);
  if (!(await isSound(address, response))) throw new Error(`${address} is not as published`);
  // With storage full, the game still plays online.
  await caches.open(CACHE).then((kept) => kept.put(address, response.clone())).catch(() => {});
  return response;
}

/**
 * @param {string} address
 * @param {Response} response
 */
async function isSound(address, response) {
  try {
    // Hosts and maintainers add to HTML, so the page has no hash. It must be whole and of this build.
    if (address === PAGE) return isWholePage(await response.clone().text());
    let bytes = await response.clone().arrayBuffer();
    if (address.endsWith(".gz") && new Uint8Array(bytes)[0] === GZIP_FIRST_BYTE) {
      bytes = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    }
    const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
    return hash.map((byte) => byte.toString(16).padStart(2, "0")).join("") === HASHES.get(address);
  } catch {
    return false;
  }
}

/** @param {string} html */
const isWholePage = (html) => html.includes(`${worker.BUILD}/`) && html.includes("</html>");

/**
 * The answer is made anew, because a browser refuses as a page one that came by a redirect.
 * @param {string} address
 * @param {RequestCache} cache
 */
async function download(address, cache) {
  const response = await fetch(address, { cache });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return new Response(await response.blob(), response);
}
