// The features that a style sheet uses.

import { readFileSync } from "node:fs";
import { parse, property, walk } from "css-tree";
import { isKnown, nameOf, partsOf } from "./support.mjs";

/** @import { CssNode, WalkContext } from "css-tree" */
/** @import { Use } from "./support.mjs" */

const TYPES = partsOf("css.types");
const FUNCTIONS = [...TYPES, ...TYPES.flatMap(partsOf)];
/** A vendor's prefix is meant for one engine, and a cursor for a device that has one. */
const NOT_FOR_ALL = /\.-(webkit|moz)-|^css\.properties\.cursor\b/;

/** @param {string} path */
export function usesInStyles(path) {
  /** @type {Use[]} */
  const uses = [];
  const sheet = parse(readFileSync(path, "utf8"), {
    positions: true,
    parseCustomProperty: true,
    onParseError({ line, message }) {
      throw new Error(`${path}:${line}: ${message}`);
    },
  });
  walk(sheet, function (node) {
    const [line, prefixes] = [node.loc?.start.line ?? 0, prefixesBeside(this, node)];
    for (const feature of featuresOf(node, this)) {
      if (!NOT_FOR_ALL.test(feature)) uses.push({ line, feature, prefixes });
    }
  });
  return uses;
}

/**
 * @param {CssNode} node
 * @param {WalkContext} within
 * @returns {string[]} Some may be unknown to MDN, which lists only what browsers differ on.
 */
function featuresOf(node, { atrule, declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "Feature":
      return [`css.at-rules.${atrule?.name}.${node.name}`];
    case "FeatureRange":
      return [`css.at-rules.${atrule?.name}.range_syntax`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`css.properties.${declaration?.property}.${node.name}`];
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    case "Function": {
      const own = `css.properties.${declaration?.property}.${node.name}`;
      const type = FUNCTIONS.find((feature) => nameOf(feature) === node.name);
      const first = node.children.first;
      const isRelative = first?.type === "Identifier" && first.name === "from";
      if (!type || isKnown(own)) return [own];
      return [isRelative ? `${type}.relative_syntax` : type];
    }
    default:
      return [];
  }
}

/**
 * `mask` will do for a browser that has only `-webkit-mask`, if its block has that too.
 * @param {WalkContext} within
 * @param {CssNode} node
 */
function prefixesBeside({ block, declaration }, node) {
  const name = (node.type === "Declaration" ? node : declaration)?.property;
  return (block?.children.toArray() ?? [])
    .flatMap((sibling) => (sibling.type === "Declaration" ? property(sibling.property) : []))
    .filter(({ basename }) => basename === name)
    .map(({ vendor }) => vendor);
}
