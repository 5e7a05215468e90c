// Reads the JSON that icehouse/board/encoding.py writes.

const parse = (json) => (typeof json === "string" ? JSON.parse(json) : json);

function readSketch({ turn, piles = [], marks = [], paths = [], travellers = [], tokens = [] }, art) {
  const drawn = ([square, name]) => [square, name ? art[name] : ""];
  paths = paths.map((path, index) => Object.assign([...path], { piece: travellers[index] }));
  return { turn, marks, paths, travellers, piles: piles.map(drawn), tokens: tokens.map(drawn) };
}

/** The first menu, whose choices link to the others. */
export function readMenu(json) {
  const { art, menus: rows } = parse(json);
  const menus = rows.map(([prompt]) => ({ prompt }));
  rows.forEach(([, choices], index) => {
    menus[index].choices = choices.map(([spot, key, text, label, sketch, icon, next]) => ({
      name: `${spot}:${key}`,
      spot,
      key,
      text,
      label,
      sketch: readSketch(sketch, art),
      icon: art[icon] ?? "",
      next: menus[next],
    }));
  });
  return menus[0];
}

export function readEvents(json) {
  const { art, events } = parse(json);
  return events.map(([kind, line, sketch, seats]) => ({ kind, line, seats, sketch: readSketch(sketch, art) }));
}

export function readSketches(json) {
  const { art, sketches } = parse(json);
  return sketches.map((sketch) => readSketch(sketch, art));
}
