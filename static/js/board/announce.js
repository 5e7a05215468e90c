const KEPT_FOR_MS = 10000;

/** Has screen readers say a line, once. */
export function announce(text) {
  if (!text) return;
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer")?.append(line);
  setTimeout(() => line.remove(), KEPT_FOR_MS);
}
