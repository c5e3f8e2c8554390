/** Names this build of the site. It changes whenever any of its files does. */
export const version = document
  .querySelector("meta[name=answertree-version]")
  ?.getAttribute("content");
