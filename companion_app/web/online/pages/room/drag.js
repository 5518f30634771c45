// Dragging a piece within a frame or into another, with a finger or a mouse.
// Nothing moves until the drop, since a phone may lose a touch whose element has moved.

const START_PX = 10;
const REACH_PX = 24; // how far outside a frame a drop still counts

// Where a piece dropped here would go: the frame, and the piece that it would stand in front of.
function placeAt(frames, x, y) {
  const distance = (element) => {
    const box = element.getBoundingClientRect();
    return Math.hypot(Math.max(box.left - x, x - box.right, 0), Math.max(box.top - y, y - box.bottom, 0));
  };
  const [frame] = frames.filter((one) => distance(one) < REACH_PX).sort((a, b) => distance(a) - distance(b));
  if (!frame) return null;
  const pieces = [...frame.querySelectorAll("[data-id]")];
  const before = pieces.find((piece) => {
    const box = piece.getBoundingClientRect();
    return y < box.top - REACH_PX || (y < box.bottom + 3 && x < box.left + box.width / 2);
  });
  return { frame, before, last: pieces[pieces.length - 1] };
}

export function enableDragging(frames, drop) {
  let drag = null;
  let hasDragged = false;

  function mark(place) {
    for (const marked of document.querySelectorAll(".drop-before, .drop-after")) marked.classList.remove("drop-before", "drop-after");
    if (place?.before) place.before.classList.add("drop-before");
    else place?.last?.classList.add("drop-after");
  }

  function begin(event) {
    const piece = event.target.closest("[data-id]");
    if (!piece || event.button || !event.isPrimary) return;
    end();
    drag = { piece, pointer: event.pointerId, x: event.clientX, y: event.clientY, box: piece.getBoundingClientRect() };
  }

  function move({ pointerId, clientX: x, clientY: y }) {
    if (drag?.pointer !== pointerId || (!drag.ghost && Math.hypot(x - drag.x, y - drag.y) < START_PX)) return;
    if (!drag.ghost) {
      drag.ghost = document.body.appendChild(drag.piece.cloneNode(true));
      drag.ghost.classList.add("ghost");
      drag.ghost.style.fontSize = getComputedStyle(drag.piece).fontSize;
      drag.piece.classList.add("lifted");
    }
    drag.ghost.style.transform = `translate(${drag.box.left + x - drag.x}px, ${drag.box.top + y - drag.y}px)`;
    mark(placeAt(frames, x, y));
  }

  function release({ pointerId, clientX: x, clientY: y }) {
    if (drag?.pointer !== pointerId) return;
    const { piece, ghost, box } = drag;
    const place = placeAt(frames, x, y);
    end();
    if (!ghost) return;
    // A tap by a shaky finger is still a tap, though the browser may not think so.
    if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) piece.click();
    else if (place && piece.isConnected) drop(piece.dataset.id, place.frame, place.before?.dataset.id);
    hasDragged = true;
  }

  function end() {
    drag?.ghost?.remove();
    drag?.piece.classList.remove("lifted");
    drag = null;
    mark(null);
  }

  // Or the browser takes a quick drag for a fling, and spends the next tap on stopping it.
  const keepTouch = (event) => drag?.ghost && event.cancelable && !drag.piece.closest(".scrolls") && event.preventDefault();

  for (const frame of frames) {
    frame.addEventListener("pointerdown", begin);
    frame.addEventListener("touchmove", keepTouch, { passive: false });
  }
  addEventListener("pointerdown", () => (hasDragged = false), true);
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", end);
  addEventListener("click", (event) => hasDragged && event.detail && event.stopPropagation(), true);
}
