// Syntax that a stated browser cannot read, which stops a whole module and all that import it.

import { SourceMap } from "node:module";
import { transformSync } from "esbuild";
import { BROWSERS } from "./support.mjs";

const TARGET = BROWSERS.map(({ name, version }) => name.replace("safari_ios", "ios") + version);

/**
 * The first line that esbuild would have to rewrite for those browsers, if any.
 * @param {string} source
 */
export function lineOfNewSyntax(source) {
  const asItIs = transformSync(source, { sourcemap: true });
  const lowered = new Set(transformSync(source, { target: TARGET }).code.split("\n"));
  const lines = asItIs.code.split("\n");
  const changed = lines.findIndex((line) => !lowered.has(line));
  if (changed < 0) return null;
  const origin = new SourceMap(JSON.parse(asItIs.map)).findEntry(changed, lines[changed].length);
  return "originalLine" in origin ? origin.originalLine + 1 : 1;
}
