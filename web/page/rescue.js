// Part of index.html itself, so that it runs when no other file arrives.
{
  const SLOW_MS = 15000;
  const REFETCH_MS = 5000;

  // On a host that drops the folder's slash, every relative address would point one folder too high.
  if (!/(\/|\/index|\.html?)$/.test(location.pathname)) {
    history.replaceState(null, "", `${location.pathname}/${location.search}`);
  }

  /** @type {Set<string>} */
  const fetched = new Set();
  new PerformanceObserver((list) => list.getEntries().forEach(({ name }) => fetched.add(name))).observe({ type: "resource" });

  // A reload alone would take a file that came cut off from the browser's cache again.
  const tryAgain = async () => {
    const own = [...fetched].filter((address) => address.startsWith(`${location.origin}/`));
    const refetched = own.map((address) => fetch(address, { cache: "reload" }).then((response) => response.blob()));
    await Promise.race([Promise.allSettled(refetched), new Promise((resolve) => setTimeout(resolve, REFETCH_MS))]);
    location.reload();
  };

  const started = () => document.querySelector("body:not(.loading)");
  const tell = (/** @type {string} */ text) => {
    const [message, offer] = [document.getElementById("message"), document.getElementById("offer")];
    if (started() || !message || !offer) return;
    message.textContent = text;
    Object.assign(offer, { hidden: false, textContent: "Try again", onclick: tryAgain });
  };

  const slow = setTimeout(tell, SLOW_MS, "The game is taking long to arrive.");
  // Each failed visit gets one more try unasked. With no note of it, the page would reload for ever.
  const NOTE = "pyramid tries again";
  let mayTryAgain = false;
  try {
    const first = !sessionStorage.getItem(NOTE);
    sessionStorage.setItem(NOTE, "yes"); // throws if storage is full
    sessionStorage.removeItem(NOTE);
    mayTryAgain = first;
  } catch {
    // the player is told at once
  }
  let trying = false;
  addEventListener("error", (event) => {
    const script = event.target instanceof HTMLScriptElement ? event.target.src : event.filename;
    // A script that the maintainer added may fail, and the game still start.
    if (started() || trying || !/\/build-[0-9a-f]{12}\//.test(script)) return;
    clearTimeout(slow);
    if (!mayTryAgain) return tell(`The game could not start: ${event.message || "one of its files did not arrive."}`);
    sessionStorage.setItem(NOTE, "yes");
    trying = true;
    void tryAgain();
  }, true);
}
