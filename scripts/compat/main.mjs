// Lists what the given scripts and styles use that a browser of .browserslistrc lacks.
//
// Where a page works without a feature, say why in a comment on the line above its use:
//   compat-ignore api.Navigator.share: the button shows only where this exists.
// A name covers its parts too. `compat-ignore-file` is for a module that one test guards whole.

import { readFileSync } from "node:fs";
import { Scripts } from "./scripts.mjs";
import { usesInStyles } from "./styles.mjs";
import { lacking } from "./support.mjs";
import { lineOfNewSyntax } from "./syntax.mjs";

const EXEMPTION = /compat-ignore(-file)? ([\w. -]+): \S/;

const paths = process.argv.slice(2);
const scripts = new Scripts(paths.filter((path) => path.endsWith(".js")));

/** @param {string} path */
function* faultsIn(path) {
  const source = readFileSync(path, "utf8");
  const isScript = path.endsWith(".js");
  const newSyntax = isScript && lineOfNewSyntax(source);
  if (newSyntax) yield `${path}:${newSyntax}: syntax is too new`;

  const exemptions = exemptionsIn(source);
  const needless = new Set(exemptions);
  for (const { line, feature, prefixes } of isScript ? scripts.usesIn(path) : usesInStyles(path)) {
    const browsers = lacking(feature, prefixes);
    if (!browsers.length) continue;
    const exemption = exemptions.find(
      (each) =>
        (each.isForFile || each.line === line) && `${feature}.`.startsWith(`${each.feature}.`),
    );
    if (exemption) needless.delete(exemption);
    else yield `${path}:${line}: ${feature} is not in ${browsers.join(", ")}`;
  }
  for (const { line, feature } of needless) yield `${path}:${line}: ${feature} needs no exemption`;
}

/** @param {string} source */
function exemptionsIn(source) {
  return source.split("\n").flatMap((text, index) => {
    const [, isForFile, features] = text.match(EXEMPTION) ?? [];
    return features?.split(" ").map((feature) => ({ feature, isForFile, line: index + 2 })) ?? [];
  });
}

const faults = new Set(paths.flatMap((path) => [...faultsIn(path)]));
console.log([...faults, `Compatibility errors: ${faults.size}`].join("\n"));
process.exitCode = faults.size ? 1 : 0;
