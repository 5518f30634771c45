// Shows the field, the seats and the log. It sends nothing.

const seats = make("div", { id: "seats", className: "keys" });
const log = make("div", { id: "log", className: "log" });
byId("main").append(seats, log);
byId("language").before(voiceKey);
document.documentElement.classList.toggle("overlay", query.has("overlay"));
keepAwake();

follow((game) => {
  const field = game?.field.length ? [null, ...game.field] : [];
  fill(byId("cards"), field, (word) => (word ? chip(word) : make("span", { className: "card sign label" }, say("Field"))));
  fill(seats, game?.seats ?? [], (seat) => make("p", { className: seat.mark === "▶ " ? "seat chosen" : "seat" }, seatText(seat)));
  fill(log, game?.log ?? [], (text) => make("p", {}, text));
});
