const NAMED = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const TYPED = { ",": "previous", ".": "next", f: "turn", n: "offer" };

/**
 * What a key asks for, if it is a shortcut. One that types a character counts only while the focus
 * is on the board or beside it, so that dictation elsewhere sets nothing off.
 */
export function shortcut({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || target.closest("input, textarea, select, [popover]")) return null;
  return NAMED[key] ?? (target.closest(".play") && TYPED[key.toLowerCase()]) ?? null;
}
