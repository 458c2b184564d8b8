// Runs in the page, for rules.test.js. It looks at the page as a person would.

export function watchRules() {
  const find = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isShown = (element) => element?.checkVisibility({ visibilityProperty: true });
  const isOffered = (element) => isShown(element) && element.ariaDisabled !== "true";
  const frameOf = (selector) => find(selector).getBoundingClientRect();
  const isBetween = (element, top, bottom) => {
    const frame = element.getBoundingClientRect();
    return frame.top >= top - 1 && frame.bottom <= bottom + 1;
  };

  let wereHintsAskedFor = location.hash.includes("hints=on");
  addEventListener(
    "change",
    ({ target }) => target.id === "hints" && (wereHintsAskedFor = target.checked),
  );

  function* methodShown() {
    const isAskedFor = isShown(find("#puzzle-bar"))
      ? all("#help-steps li").length >= 4
      : wereHintsAskedFor;
    const told = document.body.innerText.match(/.*(nim|binary|xor).*/i);
    if (told && !isAskedFor) yield `the method is shown: ${told[0]}`;
  }

  function* brokenNumbers() {
    if (document.documentElement.scrollWidth > window.visualViewport.width + 1)
      yield "the page is too wide";
    const texts = document.createTreeWalker(find("main"), NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (texts.nextNode()) {
      const { data, parentElement } = texts.currentNode;
      for (const { 0: number, index } of data.matchAll(/[+−×]?\d+(,\d+)+/g)) {
        if (!isShown(parentElement) || parentElement.closest("title")) continue;
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + number.length);
        const [piece, ...rest] = range.getClientRects();
        const { left, right } = parentElement
          .closest(".scroll, .card, .scores p")
          .getBoundingClientRect();
        const place = `${number} in #${parentElement.closest("[id]").id}`;
        if (rest.length) yield `${place} is broken`;
        else if (piece.left < left - 1 || piece.right > right + 1) yield `${place} is cut off`;
        if (parseFloat(getComputedStyle(parentElement).fontSize) < 10) yield `${place} is tiny`;
      }
    }
  }

  function* outOfView() {
    const [cell, map] = [find("#map [role=option]"), frameOf("#map")];
    if (
      isShown(cell) &&
      !find("#map:hover") &&
      !isBetween(cell, map.top, frameOf("#map-foot").top)
    ) {
      yield `the map hides ${cell.id}`;
    }
    for (const row of all("#bits .piece").filter(isShown)) {
      const isClear = isBetween(row, frameOf("#bits thead").bottom, frameOf("#bits tfoot").top);
      if (!isClear) yield `Why hides "${row.firstChild.textContent}"`;
    }
    const [turn, list] = [find('#turns [aria-current="true"]'), frameOf("#turns-list")];
    if (isShown(turn) && !isBetween(turn, list.top, list.bottom)) yield "Moves hides the turn";
  }

  function* missingControls() {
    const said = `${find("#status").innerText} ${find("#preview").innerText}`;
    const isPreviewing = find("#preview").innerText !== "";
    const isSolved = find('#progress [aria-current="true"]:not(.untried, .unsolved)');
    const named = {
      "#try-again": /try again/i.test(said) && !isPreviewing,
      "#confirm": /press Mark/i.test(said),
      "#answer-none": /there is none/.test(said),
      "#resume": /the computer's move/.test(said) && !isPreviewing,
      "#next-puzzle": isSolved && !isPreviewing,
    };
    for (const [selector, isNamed] of Object.entries(named)) {
      if (isNamed && isShown(find("#table")) && !isOffered(find(selector)))
        yield `${selector} is missing`;
    }
  }

  window.brokenRules = async () => {
    await window.idle();
    return [methodShown, brokenNumbers, outOfView, missingControls].flatMap((rule) => [...rule()]);
  };

  /** These do nothing new when they are pressed twice, lead elsewhere, or need a real pointer. */
  const SKIPPED =
    '[aria-current="true"], [aria-current="true"] *, .box, #map-aim *, #print, #try-puzzles, #results *';
  window.offeredControls = () =>
    all("main button, #hints").filter((control) => isOffered(control) && !control.matches(SKIPPED));

  /** Presses a control, which must then do something, and show the help that it brings. */
  window.faultsOfPress = async (control) => {
    const look = () => document.body.innerHTML + location.hash;
    const marked = () => all("#board :is(.p1, .p2)").length;
    const [before, markedBefore] = [look(), marked()];
    control.scrollIntoView({ block: "nearest" });
    control.click();
    const faults = await window.brokenRules();
    const isRepeatable = control.matches("#answer-none, #map-best, .threw");
    if (look() === before && !isRepeatable) faults.push(`${control.outerHTML} did nothing`);
    if (
      control.id === "map-best" &&
      !/Right!/.test(find("#status").innerText) &&
      marked() === markedBefore
    ) {
      faults.push("Mark best neither played nor solved");
    }
    if (control.id === "more-help") {
      const { top, bottom } = frameOf("#help-text");
      const step = find("#help-steps li:last-child");
      // A step that is taller than its list starts at the list's top.
      const isTall =
        step.offsetHeight > bottom - top && Math.abs(step.getBoundingClientRect().top - top) < 2;
      if (
        !(isTall && top >= -1) &&
        !isBetween(step, Math.max(0, top), Math.min(innerHeight, bottom))
      )
        faults.push("the help is out of view");
      if (marked() !== markedBefore) faults.push("help changed the board");
    }
    return faults;
  };
}
