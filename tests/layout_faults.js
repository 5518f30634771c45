// Lists what is wrong with the page's layout. With a sheet open, it looks at the sheet alone.
// Text may be cut short only with an ellipsis, and only a list, a hand or a sheet may scroll.

async () => {
  for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
  const [FINGER, SLACK, SMALLEST_TEXT] = [48, 1, 10];
  const SCROLLS = "#log, #sheet, .strip, #lobby, #laid, #held, #between, #far-hands, .lines";
  const HOLDS_TEXT = "button, .seat, .card, .pill, .panel, td, #turn, #banner, #stage, #log, #sheet";
  const root = document.querySelector("#shade:not([hidden]) #sheet") ?? document.querySelector("main");
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isAcross = (box, frame) => box.left >= frame.left - SLACK && box.right <= frame.right + SLACK;
  const isWithin = (box, frame) => isAcross(box, frame) && box.top >= frame.top - SLACK && box.bottom <= frame.bottom + SLACK;
  const fitsIn = (box, frame, element) => (element.closest(SCROLLS) ? isAcross : isWithin)(box, frame);
  const shortener = (element) => element && (getComputedStyle(element).textOverflow === "ellipsis" ? element : shortener(element.parentElement));
  const faults = [];

  // Each line of each text, as high as its letters and not as its font.
  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, document.createRange()];
    const [element, text] = [node.parentElement, node.data.trim()];
    const size = parseFloat(getComputedStyle(element).fontSize);
    const name = shortener(element)?.getBoundingClientRect();
    range.selectNode(node);
    for (const { left, right, top, height } of text ? range.getClientRects() : []) {
      const [middle, half] = [top + height * 0.53, height * 0.25];
      const box = { left: Math.max(left, name?.left ?? left), right: Math.min(right, name?.right ?? right), top: middle - half, bottom: middle + half };
      lines.push({ ...box, text, node, element });
      const holder = element.closest(HOLDS_TEXT);
      const isHeld = !holder || (holder.matches(SCROLLS) ? isAcross : isWithin)(box, holder.getBoundingClientRect());
      if (!isHeld || !fitsIn(box, screen, element)) faults.push(`cut off: ${text}`);
      if (name && name.width < Math.min(right - left, 2 * size) - SLACK) faults.push(`squeezed out: ${text}`);
      if (size < SMALLEST_TEXT && !element.closest(".card, sup")) faults.push(`too small: ${text}`);
    }
  }

  // What has scrolled under a sheet's head or foot, or out of its list, is not seen.
  const layerOf = ({ element }) => element.closest(`#sheet > header, footer, ${SCROLLS}`);
  lines.forEach((one, at) => {
    for (const other of lines.slice(at + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (one.node !== other.node && across > SLACK && down > SLACK && layerOf(one) === layerOf(other)) faults.push(`overlap: ${one.text} / ${other.text}`);
    }
  });

  for (const control of root.querySelectorAll("button, a, input")) {
    const target = control.closest("label") ?? control;
    const box = target.getBoundingClientRect();
    const name = control.getAttribute("aria-label") ?? control.textContent;
    if (!box.height || control.disabled) continue;
    if (Math.min(target.offsetWidth, target.offsetHeight) < FINGER) faults.push(`small key: ${name}`);
    if (!fitsIn(box, screen, control)) faults.push(`key off the screen: ${name}`);
  }
  for (const box of document.querySelectorAll("main, #stage")) {
    const isTooHigh = box.scrollHeight > box.clientHeight + SLACK && !box.querySelector("#lobby");
    if (isTooHigh || box.scrollWidth > box.clientWidth + SLACK) faults.push(`scrolls: ${box.id || "the page"}`);
  }
  return [...new Set(faults)];
};
