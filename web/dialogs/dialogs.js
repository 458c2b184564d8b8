// What all dialogs share.

/**
 * A frame that forbids forms gets no "submit". Enter in a field still clicks the button.
 * @type {(button: HTMLElement, listener: () => void) => void}
 */
export function onSubmit(button, listener) {
  button.addEventListener("click", (event) => (event.preventDefault(), listener()));
}

/** @param {HTMLDialogElement} dialog It starts at its top. */
export function openDialog(dialog) {
  dialog.showModal();
  dialog.scrollTop = 0;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
