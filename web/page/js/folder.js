/** The address of the game's folder, which holds the page, the catalogue and this build's own folder. */
export const FOLDER = new URL("../..", import.meta.url);

/** The address of this build's folder. Any other file that index.html names is the maintainer's. */
export const BUILD = new URL("..", import.meta.url);
