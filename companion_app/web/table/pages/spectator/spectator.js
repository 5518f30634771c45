// Shows the table, and changes nothing. As an overlay it is a strip along the bottom of a stream.

import { button, byId, fill, make, say } from "../../../online/pages/common/dom.js";
import { keepAwake } from "../board/awake.js";
import { runBoard, showRecentMoves } from "../board/board.js";
import { evening, game, query } from "../board/link.js";
import { comingPanel, exchangePanel, pointsTable } from "../board/lists.js";
import { showSheet } from "../board/sheets.js";

const standingsParts = (standings) => [comingPanel(standings), pointsTable(standings), exchangePanel(standings)];
const standingsPanel = (standings) => make("div.standings", {}, make("h2", {}, standings.heading), ...standingsParts(standings));
const openStandings = () => showSheet(evening.heading, [make("div.stack", {}, ...standingsParts(evening))]);

document.documentElement.classList.toggle("overlay", query.has("overlay"));
byId("clock").disabled = true;
keepAwake();
runBoard({
  show() {
    const standings = game ? game.standings : evening;
    byId("board").classList.toggle("final", Boolean(standings));
    byId("board").classList.toggle("between", Boolean(standings) && !game && !query.has("overlay"));
    if (standings) fill(byId("log"), [standings], standingsPanel);
    else showRecentMoves();
  },
  menu: () => [game && evening && button(say("Standings"), openStandings)],
});
