// What all dialogs share.

/**
 * A frame that forbids forms gets no "submit". Enter in a field still clicks the button.
 * @type {(button: HTMLElement, listener: () => void) => void}
 */
export function onSubmit(button, listener) {
  button.addEventListener("click", (event) => (event.preventDefault(), listener()));
}

/** @param {HTMLDialogElement} dialog It starts at its top, and so do its lists. */
export function openDialog(dialog) {
  dialog.showModal();
  for (const part of [dialog, ...dialog.querySelectorAll(".saved-list")]) part.scrollTop = 0;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** A phone shows no scroll bar, so a dialog or a list in it says when it has more below. */
export function showWhereDialogsScroll() {
  for (const part of document.querySelectorAll("dialog, .saved-list")) {
    const update = () => {
      const pixelsBelow = part.scrollHeight - part.clientHeight - part.scrollTop;
      part.classList.toggle("has-more", pixelsBelow > 8);
    };
    part.addEventListener("scroll", update);
    const observer = new ResizeObserver(update);
    for (const element of [part, ...part.children]) observer.observe(element);
  }
}
