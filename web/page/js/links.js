// Links to a deal, such as ?deal=12. One that the player does not take at once stays on offer.
/** @import { Session } from "./session.js" */
import { findLinked, labelOf } from "./catalogue.js";
import { isOnTable, startDeal } from "./dealer.js";
import { byId, onClick } from "./dom.js";
import { warn } from "./messages.js";

/** Anyone can write a link, so the page repeats only this many characters of it. */
const LONGEST_QUOTE = 24;

/**
 * @param {Session} session
 * @param {Promise<void>} upToDate settles when no newer catalogue is on its way
 */
export async function offerLinks(session, upToDate) {
  function drawOffer() {
    const deal = session.waitingDeal;
    byId("link-offer").hidden = !deal;
    byId("link-waiting").textContent = deal ? `Deal ${labelOf(deal)}, from a link, is waiting.` : "";
  }
  async function take() {
    const deal = session.waitingDeal;
    if (deal) await startDeal(session, { deal, linked: true });
    drawOffer();
  }
  session.addEventListener("change", drawOffer);
  onClick("link-take", take);
  onClick("link-drop", () => {
    session.keepLink(undefined);
    drawOffer();
  });
  drawOffer();
  void upToDate.then(drawOffer);

  const label = takeFromAddress();
  if (label === null) return;
  if (!findLinked(session.catalogue, label)) await upToDate;
  const deal = findLinked(session.catalogue, label);
  if (!deal) return warn(refusalOf(label, session));
  if (isOnTable(session, deal)) return;
  session.keepLink(label);
  await take();
}

/** Left in the address, a link would bring its deal back at every reload. */
function takeFromAddress() {
  const address = new URL(location.href);
  const label = address.searchParams.get("deal");
  address.searchParams.delete("deal");
  if (label !== null) history.replaceState(null, "", address);
  return label;
}

/**
 * @param {string} label
 * @param {Session} session
 */
function refusalOf(label, { game }) {
  if (!label) return `This link does not name a deal. A deal’s link ends like ?deal=${labelOf(game)}.`;
  const shown = label.length > LONGEST_QUOTE ? `${label.slice(0, LONGEST_QUOTE)}…` : label;
  return `Deal ${/^\d+$/.test(shown) ? shown : `“${shown}”`} is not among this game’s deals, so here is another.`;
}
