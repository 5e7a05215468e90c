// Choices that belong to this browser. Where storage is forbidden they last for the page.

const unsaved = new Map();

export function preference(name, otherwise) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(`icehouse.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function prefer(name, value) {
  try {
    localStorage.setItem(`icehouse.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
