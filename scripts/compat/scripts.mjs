// The built-ins and web APIs that scripts use, down to a call's arguments and options.

import ts from "typescript";
import { isKnown, lacking, nameOf, partsOf } from "./support.mjs";

/** @import { Use } from "./support.mjs" */

const ROOTS = ["api", "javascript.builtins", "javascript.builtins.Intl"];
const OWNERS = ROOTS.flatMap(partsOf);
/** What a value of no known type is most often, when it is not one of the site's own. */
const COMMON = /^(HTML\w*|SVG)?Element$|^Document$|^(Mouse|Pointer|Keyboard|Submit)?Event$/;

export class Scripts {
  #program;
  #checker;

  /** @param {string[]} paths */
  constructor(paths) {
    const options = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };
    this.#program = ts.createProgram(paths, options);
    this.#checker = this.#program.getTypeChecker();
  }

  /** @param {string} path */
  usesIn(path) {
    const file = /** @type {ts.SourceFile} */ (this.#program.getSourceFile(path));
    /** @type {Use[]} */
    const uses = [];
    /** @param {ts.Node} node */
    const visit = (node) => {
      const place = ts.isPropertyAccessExpression(node) ? node.name : node;
      const line = file.getLineAndCharacterOfPosition(place.getStart(file)).line + 1;
      const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
      for (const feature of isCall ? this.#passed(node) : this.#named(node)) {
        uses.push({ line, feature });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return uses;
  }

  /**
   * @param {ts.Node} node
   * @returns {string[]}
   */
  #named(node) {
    if (ts.isPropertyAccessExpression(node)) return this.#member(node.expression, node.name.text);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return this.#member(node.parent, (node.propertyName ?? node.name).getText());
    }
    if (!ts.isIdentifier(node) || ("name" in node.parent && node.parent.name === node)) return [];
    if (ts.isBindingElement(node.parent) && node.parent.propertyName === node) return [];
    return this.#isOurs(this.#checker.getSymbolAtLocation(node)) ? [] : globalCalled(node.text);
  }

  /**
   * @param {ts.Node} holder
   * @param {string} name
   */
  #member(holder, name) {
    const type = this.#checker.getTypeAtLocation(holder).getNonNullableType();
    if (type.flags & ts.TypeFlags.Any) return this.#guessed(name, isCalled(holder.parent));
    return (type.isUnion() ? type.types : [type]).flatMap((each) => {
      const apparent = this.#checker.getApparentType(each);
      if (this.#isOurs(apparent.getProperty(name))) return [];
      const written = holder.getText().split(".").at(-1) ?? "";
      if (["window", "self", "globalThis"].includes(written)) return globalCalled(name);
      const statics = ownersCalled(written).flatMap((owner) => [
        `${owner}.${name}_static`,
        `${owner}.${name}`,
      ]);
      const inherited = this.#lineage(apparent)
        .flatMap(ownersCalled)
        .map((owner) => `${owner}.${name}`);
      return [...statics, ...inherited].filter(isKnown).slice(0, 1);
    });
  }

  /**
   * With no type to go by, a member is too new only if it is so on everything that has it.
   * @param {string} name
   * @param {boolean} isMethod
   */
  #guessed(name, isMethod) {
    const owners = OWNERS.filter((owner) => isKnown(`${owner}.${name}`));
    const sound = owners.find((owner) => !lacking(`${owner}.${name}`).length);
    const isLikely = (/** @type {string} */ owner) =>
      isMethod
        ? this.#checker.resolveName(nameOf(owner), undefined, ts.SymbolFlags.Type, false)
        : COMMON.test(nameOf(owner));
    const owner = sound ?? owners.find(isLikely);
    return owner ? [`${owner}.${name}`] : [];
  }

  /**
   * MDN lists an argument or an option that came late as a part of its function.
   * @param {ts.CallExpression | ts.NewExpression} call
   */
  #passed(call) {
    const given = call.arguments ?? [];
    const declared = this.#checker.getResolvedSignature(call)?.parameters ?? [];
    const names = given.flatMap((argument, index) => {
      const parameter = declared[index]?.name;
      if (parameter === "unused") return []; // MDN lists that of `pushState`, since it is ignored.
      const options = this.#checker.getTypeAtLocation(argument).getProperties();
      const ours = options.filter((option) => this.#isOurs(option)).map(({ name }) => name);
      const keys = ours.flatMap((key) => [key, `options_${key}`, `${parameter}_${key}`]);
      return [parameter, ...keys].flatMap((key) => [key, `${key}_parameter`, `${key}_option`]);
    });
    /** @type {(feature: string) => string[]} */
    const passed = (feature) =>
      partsOf(feature)
        .filter((part) => names.includes(nameOf(part)) || nameOf(part) === "options_parameter")
        .flatMap((part) => [...(names.includes(nameOf(part)) ? [part] : []), ...passed(part)]);
    return this.#named(call.expression).flatMap((callee) => {
      if (!ts.isNewExpression(call)) return passed(callee);
      const maker = `${callee}.${nameOf(callee)}`;
      return lacking(callee).length ? [] : [maker, ...passed(maker)];
    });
  }

  /**
   * The names of a type and of all that it extends.
   * @param {ts.Type} type
   * @returns {string[]}
   */
  #lineage(type) {
    if (type.isIntersection()) return type.types.flatMap((part) => this.#lineage(part));
    if (this.#checker.isTupleType(type)) return ["Array"];
    if (!type.symbol) return [];
    const bases = this.#checker.getDeclaredTypeOfSymbol(type.symbol).getBaseTypes() ?? [];
    const name = type.symbol.name
      .replace(/^Readonly|Object$/, "")
      .replace(/^\w+\d+(Clamped)?Array$/, "TypedArray");
    return [name, ...bases.flatMap((base) => this.#lineage(base))];
  }

  /** @param {ts.Symbol} [symbol] */
  #isOurs(symbol) {
    const files = symbol?.declarations?.map((declaration) => declaration.getSourceFile());
    return Boolean(files?.some((file) => !file.isDeclarationFile));
  }
}

/** @param {ts.Node} node */
const isCalled = (node) => ts.isCallExpression(node.parent) && node.parent.expression === node;

/** @param {string} name */
const ownersCalled = (name) => ROOTS.map((root) => `${root}.${name}`).filter(isKnown);

/** @param {string} name */
const globalCalled = (name) =>
  [...ownersCalled(name), `api.Window.${name}`].filter(isKnown).slice(0, 1);
