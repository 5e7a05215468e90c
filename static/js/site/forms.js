/**
 * What a form sends when this button submits it. The oldest browsers ignore the second argument
 * of `new FormData`, which would do the same.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function submitted(form, button) {
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  return fields;
}

/** Signing in from another tab changes the cookie, and leaves the page's own tokens stale. */
export const currentToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
