// The check must report each line that ends in "fails", by that name, and no other line.

export function untyped(form, button, list) {
  new FormData(form);
  new FormData(form, button); // fails: api.FormData.FormData.submitter
  list.findLast(Boolean);
  list.isSubsetOf(form); // fails: javascript.builtins.Set.isSubsetOf
  button.popoverTargetElement = list.lines; // fails: api.HTMLButtonElement.popoverTargetElement
  button.showPopover(); // fails: api.HTMLElement.showPopover
  form.matches(list).checkVisibility(); // fails: api.Element.checkVisibility
}

Object.groupBy([], String); // fails: javascript.builtins.Object.groupBy
new Set().union(new Set()); // fails: javascript.builtins.Set.union
"".isWellFormed(); // fails: javascript.builtins.String.isWellFormed
[1].values().take(1); // fails: javascript.builtins.Iterator.take
new Intl.Segmenter(); // fails: javascript.builtins.Intl.Segmenter
AbortSignal.timeout(1);
new Response().json();
Response.json(1); // fails: api.Response.json_static
AbortSignal.any([]); // fails: api.AbortSignal.any_static
requestIdleCallback(untyped); // fails: api.Window.requestIdleCallback
new URLSearchParams().has("a");
new URLSearchParams().has("a", "b"); // fails: api.URLSearchParams.has.value_parameter
document.body.focus({ preventScroll: true });
document.body.focus({ focusVisible: true }); // fails: api.HTMLElement.focus.options_focusVisible_parameter
export const { userActivation } = navigator; // fails: api.Navigator.userActivation
export const ours = { showPopover() {} }.showPopover();
export const behind = /(?<=a)b/; // fails: syntax

// compat-ignore api.Document.startViewTransition: an exemption covers one feature on one line.
document.startViewTransition?.();
document.startViewTransition?.(); // fails: api.Document.startViewTransition
// compat-ignore api.fetch: a needless one is reported.
fetch("/"); // fails: api.fetch
