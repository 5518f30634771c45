// Shows the table, and changes nothing. As an overlay it is a strip along the bottom of a stream.

import { byId, fill, make } from "../../../online/pages/common/dom.js";
import { keepAwake } from "../board/awake.js";
import { runBoard, showRecentMoves } from "../board/board.js";
import { game, query } from "../board/link.js";
import { exchangePanel, pointsTable } from "../board/lists.js";

const standingsPanel = (standings) => make("div.standings", {}, make("h2", {}, standings.heading), pointsTable(standings), exchangePanel(standings));

document.documentElement.classList.toggle("overlay", query.has("overlay"));
byId("clock").disabled = true;
keepAwake();
runBoard({
  show() {
    byId("board").classList.toggle("final", Boolean(game?.standings));
    if (game?.standings) fill(byId("log"), [game.standings], standingsPanel);
    else showRecentMoves();
  },
});
