// A picture of the table as the camera sees it, round which the names are dragged. A seat is an hour on its clock face.

import { arrange, make, say } from "../../../online/pages/common/dom.js";

const HOURS = 12;
const DRAG_PX = 6;
// The twelve places lie round a grid of four by five, each as its column and row.
const PLACES = [[2.5, 1], [3.5, 1], [4, 2], [4, 3], [4, 4], [3.5, 5], [2.5, 5], [1.5, 5], [1, 4], [1, 3], [1, 2], [1.5, 1]];

export function seatEvenly(players) {
  players.forEach((player, at) => (player.hour = Math.round(HOURS / 2 + (at * HOURS) / players.length) % HOURS));
}

// Gives the picture, and the function that draws these players on it.
export function seatingPicture(players, nameOf) {
  const felt = make("p.felt", {}, say("Drag each name to where the camera sees that player."));
  const picture = make("div.seating");
  const chips = new Map();

  // Whoever sat there takes the place that is left.
  function moveTo(player, hour) {
    const other = players.find((one) => one.hour === hour);
    if (other) other.hour = player.hour;
    player.hour = hour;
    draw();
  }

  function hourAt({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    const distances = PLACES.map(([column, row]) => Math.hypot(left + ((column - 0.5) * width) / 4 - clientX, top + ((row - 0.5) * height) / 5 - clientY));
    return distances.indexOf(Math.min(...distances));
  }

  // A tap, or Enter, moves a name one place clockwise.
  function chipOf(player) {
    let start = null;
    let isDragged = false;
    const chip = make("button.chip", { type: "button" }, make("span.clipped", { dir: "auto" }));
    chip.onpointerdown = (event) => {
      [start, isDragged] = [event, false];
      chip.setPointerCapture(event.pointerId);
    };
    chip.onpointermove = (event) => {
      if (!start) return;
      const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      isDragged = isDragged || Math.hypot(right, down) > DRAG_PX;
      if (isDragged) chip.style.transform = `translate(${right}px, ${down}px)`;
    };
    chip.onpointerup = chip.onpointercancel = (event) => {
      [start, chip.style.transform] = [null, ""];
      if (isDragged && event.type === "pointerup") moveTo(player, hourAt(event));
    };
    chip.onclick = (event) => (isDragged && event.detail) || moveTo(player, (player.hour + 1) % HOURS);
    return chip;
  }

  function draw() {
    players.forEach((player, at) => {
      if (!chips.has(player)) chips.set(player, chipOf(player));
      const [chip, [column, row]] = [chips.get(player), PLACES[player.hour]];
      chip.firstChild.textContent = nameOf(at);
      Object.assign(chip.style, { left: `${(column - 1) * 25}%`, top: `${(row - 1) * 20}%` });
    });
    arrange(picture, [felt, ...players.map((player) => chips.get(player))]);
  }

  return [picture, draw];
}
