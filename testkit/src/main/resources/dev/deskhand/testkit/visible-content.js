// Lists the texts that are painted in the viewport and the names of the controls there, by geometry alone.
(() => {
  const isPainted = (element, box) => {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    let { left, top, right, bottom } = box;
    for (let at = element; at !== document.body; at = at.parentElement) {
      if (getComputedStyle(at).overflow === "visible") continue;
      const pane = at.getBoundingClientRect();
      [left, top] = [Math.max(left, pane.left), Math.max(top, pane.top)];
      [right, bottom] = [Math.min(right, pane.right), Math.min(bottom, pane.bottom)];
    }
    return Math.min(right, innerWidth) - Math.max(left, 0) > 1 && Math.min(bottom, innerHeight) - Math.max(top, 0) > 1;
  };
  const words = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const range = new Range();
    range.selectNode(texts.currentNode);
    if (isPainted(texts.currentNode.parentElement, range.getBoundingClientRect())) {
      words.push(...(texts.currentNode.data.match(/[\p{L}\d]+/gu) ?? []));
    }
  }
  const roles = ["button", "combobox", "textbox", "checkbox", "spinbutton", "option", "tab", "columnheader"];
  const selector = [
    "a[href],button,input,select,textarea,[contenteditable=true]",
    ...roles.map((role) => `[role=${role}]`),
  ];
  const controls = [...document.querySelectorAll(selector.join())]
    .filter((control) => isPainted(control, control.getBoundingClientRect()))
    .map(
      (control) =>
        control.ariaLabel ?? control.labels?.[0]?.textContent ?? (control.textContent.trim() || control.title),
    );
  return JSON.stringify({ words, controls: controls.map((name) => name.match(/[\p{L}\d]+/u)?.[0] ?? "") });
})();
