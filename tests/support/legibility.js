// Lists the text of a page that is cut, overflows its box, or lies under something else.
() => {
  const SLACK = 1.5;
  const LOWEST_SCROLLER = 72; // Nobody guesses that a line or two can be scrolled.
  // On purpose: a field's contents, links until they have the focus, and the logo's word if it has no room.
  const OUT_OF_SIGHT = "textarea, select, .skip-link, .skip-to-content-link, .brand span";
  const styles = new Map();
  const style = (each) => styles.get(each) ?? styles.set(each, getComputedStyle(each)).get(each);
  const lineage = (each) => (each && each !== document.body ? [each, ...lineage(each.parentElement)] : []);
  const name = (each) => [each.localName, ...each.classList].join(".");
  const isFilled = (each) => !/(^rgba.*,|\/) 0(\.[0-4]\d*)?\)$/.test(style(each).backgroundColor);
  const isBox = (each) => !/^(inline|contents|table-row.*)$/.test(style(each).display);
  const isFramed = (each) => isFilled(each) || ["Top", "Left"].every((side) => parseFloat(style(each)[`border${side}Width`]));
  const isWider = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const isTaller = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;

  function isShown(element) {
    const boxed = lineage(element).find((each) => style(each).display !== "contents");
    if (!boxed?.checkVisibility({ opacityProperty: true }) || style(element).visibility !== "visible") return false;
    if (element.closest(OUT_OF_SIGHT)) return false;
    const isForScreenReaders = (each) => style(each).clipPath === "inset(50%)" || style(each).clip !== "auto";
    return !lineage(element).some(isForScreenReaders);
  }

  /** Where the ink of each line is. A font's own box is taller than that. */
  function linesOf(node) {
    const range = new Range();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const ink = ({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 6 });
    return [...range.getClientRects()].map(ink).filter(hasArea);
  }

  /** A name that stands alone may end in an ellipsis, if enough is left to know it by. */
  const isShortenedName = (text, clipper) =>
    style(clipper).textOverflow === "ellipsis" &&
    text.element.closest("bdi")?.textContent.trim() === clipper.textContent.trim() &&
    clipper.clientWidth >= 2.5 * parseFloat(style(clipper).fontSize);

  /** Also trims the text's lines to what shows of them. */
  function misfit(text) {
    let isInFlow = true;
    for (const each of lineage(text.element)) {
      const { overflowX, overflowY, position } = style(each);
      if (!isBox(each) || each instanceof SVGElement) continue;
      const box = each.getBoundingClientRect();
      const [wide, tall] = [isWider, isTaller].map((exceeds) => text.lines.some((line) => exceeds(line, box)));
      if (overflowX !== "visible") {
        const scrolls = /auto|scroll/.test(overflowX);
        const isLost = scrolls ? tall && box.height < LOWEST_SCROLLER : wide || (tall && overflowY !== "visible");
        if (isLost && !isShortenedName(text, each)) return `cut by ${name(each)}`;
        if (overflowY !== "visible") text.lines = text.lines.map((line) => common(line, box)).filter(hasArea);
      } else if ((wide || tall) && isInFlow && isFramed(each)) {
        return `overflows ${name(each)}`;
      }
      if (position === "fixed") break;
      if (position === "absolute" && isFramed(each)) isInFlow = false; // A badge or a menu hangs out on purpose.
    }
    const screen = { left: 0, right: document.documentElement.clientWidth };
    if (text.lines.some((line) => isWider(line, screen))) return "overflows the screen";
    if (text.lines.some((line) => line.top + scrollY < 0)) return "cut by the top of the page";
  }

  const layerOf = (element) => lineage(element).find((each) => /fixed|sticky/.test(style(each).position));

  /** Text that floats over the page is left to `coverAt`, since scrolling frees what is under it. */
  function collision(text, texts) {
    const meets = (other) =>
      other !== text && other.layer === text.layer && other.lines.some((a) => text.lines.some((b) => hasArea(common(a, b))));
    const other = texts.find(meets);
    return other && `covered by the text “${other.words}”`;
  }

  /** What is painted over an element at a point: null for nothing, and undefined if it is not there. */
  function coverAt(element, x, y) {
    const stack = document.elementsFromPoint(x, y);
    const depth = stack.findIndex((each) => each.contains(element));
    const paints = (each) => (isFilled(each) || each.matches("img")) && each.checkVisibility({ opacityProperty: true });
    return depth < 0 ? undefined : (stack.slice(0, depth).find(paints) ?? null);
  }

  /** Scrolls through the page, and returns the points that it never finds in the open. */
  function hiddenPoints(texts) {
    const start = scrollY;
    let points = texts.flatMap((text) =>
      text.lines.flatMap(({ left, right, top, bottom }) =>
        [[left + 2, top + 1], [(left + right) / 2, (top + bottom) / 2], [right - 2, bottom - 1]].map(([x, y]) => ({ text, x, y: y + start })),
      ),
    );
    const everythingIsHit = new CSSStyleSheet();
    everythingIsHit.replaceSync("* { pointer-events: auto !important; }");
    document.adoptedStyleSheets = [everythingIsHit];
    const stops = Array.from({ length: 2 + (2 * document.documentElement.scrollHeight) / innerHeight }, (_, n) => (n * innerHeight) / 2);
    for (const top of [start, ...stops]) {
      scrollTo({ top, behavior: "instant" });
      const scrolled = scrollY;
      points = points.filter((point) => {
        const y = point.y - scrolled;
        const cover = y >= 0 && y < innerHeight ? coverAt(point.text.element, point.x, y) : undefined;
        point.cover ??= cover;
        return cover !== null;
      });
    }
    scrollTo({ top: start, behavior: "instant" });
    document.adoptedStyleSheets = [];
    return points.filter((point) => point.cover);
  }

  const texts = [];
  const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const [element, words] = [node.parentElement, node.data.trim().replace(/\s+/g, " ").slice(0, 60)];
    if (words && isShown(element)) texts.push({ element, words, lines: linesOf(node), layer: layerOf(element) });
  }
  for (const text of texts) text.fault = misfit(text);
  for (const { text, cover } of hiddenPoints(texts)) text.fault ??= `covered by ${name(cover)}`;
  for (const text of texts) text.fault ??= collision(text, texts);
  const faults = texts.filter((text) => text.fault).map(({ fault, element, words }) => `${name(element)} “${words}” ${fault}`);
  const { scrollWidth, clientWidth } = document.documentElement;
  return [...new Set(faults), ...(scrollWidth > clientWidth ? ["the page scrolls sideways"] : [])];
}
