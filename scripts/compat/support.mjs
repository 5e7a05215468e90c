// What the browsers of .browserslistrc support, by MDN's compatibility data.

import { createRequire } from "node:module";
import browserslist from "browserslist";

/** @import { BrowserName, Identifier, SimpleSupportStatement } from "@mdn/browser-compat-data" */

/**
 * @typedef {object} Use A feature, where a file uses it.
 * @property {number} line
 * @property {string} feature Its path in MDN's data, such as `api.FormData.FormData.submitter`.
 * @property {string[]} [prefixes] The vendors' prefixes that it is written with too.
 */

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const BROWSERS = browserslist().map((browser) => {
  const [name, version] = browser.replace("ios_saf", "safari_ios").split(" ");
  if (!(name in DATA.browsers)) throw new Error(`MDN's data has no browser called ${name}.`);
  return { name: /** @type {BrowserName} */ (name), version };
});

/**
 * @param {string} feature
 * @returns {Identifier | undefined}
 */
function find(feature) {
  return feature
    .split(".")
    .reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), DATA);
}

/** @param {string} feature */
export const isKnown = (feature) => Boolean(find(feature)?.__compat);

/** @param {string} feature */
export function partsOf(feature) {
  const keys = Object.keys(find(feature) ?? {}).filter((key) => key !== "__compat");
  return keys.map((key) => `${feature}.${key}`);
}

/** @param {string} feature */
export const nameOf = (feature) => feature.slice(feature.lastIndexOf(".") + 1);

/**
 * The stated browsers that lack a feature. One that has it in part counts as having it.
 * @param {string} feature
 * @param {string[]} prefixes
 */
export function lacking(feature, prefixes = []) {
  const support = find(feature)?.__compat?.support;
  if (!support) return [];
  /** @param {SimpleSupportStatement} way */
  const isUsed = (way) =>
    !way.flags && !way.alternative_name && (!way.prefix || prefixes.includes(way.prefix));
  return BROWSERS.filter(({ name, version }) => {
    const ways = [support[name] ?? []].flat().filter(isUsed);
    return !ways.some(
      (way) => hasCome(way.version_added, version) && !hasCome(way.version_removed, version),
    );
  }).map(({ name, version }) => `${name} ${version}`);
}

/**
 * @param {string | boolean | undefined} release As MDN writes it: "16.4", "≤79", "preview" or false.
 * @param {string} version
 */
function hasCome(release, version) {
  if (typeof release !== "string" || release === "preview") return false;
  return release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
}
