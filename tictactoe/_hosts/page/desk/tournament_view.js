// The tournament on the projector: the standings, who beat whom, and any game replayed.

import { button, element, openDialog } from "../dom.js";
import { grid } from "./grid.js";
import { complain, hint, labelled, list, menu, row, table } from "./parts.js";

/** @typedef {import("./main.js").Context} Context */

const BOARDS = { "3×3": "3×3", "5×5": "5×5, four in a line", "Connect Four": "Connect Four" };

/** @type {(context: Context) => HTMLElement[]} */
export function tournamentView(context) {
  const { jobs, open } = context;
  const { tournament, lessons } = open.week;
  const usual = lessons.includes("14") ? "Connect Four" : lessons.includes("09") ? "5×5" : "3×3";
  const board = menu("Board", Object.entries(BOARDS), tournament?.board ?? usual, () => {});
  const seed = element("input", { type: "number", min: "0", max: "999999999", required: true });
  seed.valueAsNumber = tournament?.seed ?? 1;
  const play = async () => {
    if (!seed.reportValidity()) return;
    await jobs.run("Starting…", () => open.playTournament(board.value, seed.valueAsNumber), true);
    context.redraw();
  };
  const stage = element("div", { className: "stage scrolls" });
  const tools = row(
    labelled("Board", board),
    labelled("Seed", seed),
    button("Play the tournament", play, "main"),
    tournament && button("Full screen", () => stage.requestFullscreen(), "far"),
  );
  if (tournament) {
    const standings = [
      element("h2", {}, "Standings"),
      table(tournament.table, "standings"),
      list(tournament.remarks),
    ];
    stage.append(
      element("div", {}, ...standings),
      element("div", {}, ...whoBeatWhom(context, tournament)),
    );
  } else {
    stage.append(
      hint("Each hand-in's my_player meets every other, as X and as O. It needs no marking first."),
    );
  }
  return [element("section", { className: "marks" }, tools, stage)];
}

/** @type {(context: Context, tournament: Tournament) => HTMLElement[]} */
function whoBeatWhom(context, { names, matches, board }) {
  const byPair = new Map(matches.map((match) => [`${match.x}\n${match.o}`, match]));
  const rows = names.map((x) => [
    x,
    ...names.map((o) => {
      const match = byPair.get(`${x}\n${o}`);
      if (!match) return "";
      const [sign, result] = [
        ["=", "drawn"],
        ["X", "won"],
        ["O", "lost"],
      ][match.winner ?? 0];
      const label = `${x} as X, against ${o} as O: ${result}`;
      const made = button(sign, () => replay(context, board, match), result);
      return Object.assign(made, { ariaLabel: label, title: label });
    }),
  ]);
  return [
    element("h2", {}, "Who beat whom"),
    grid("pairs", ["As X", ...names], rows),
    hint("A row is a player as X, and a column is one as O. Click a result to replay it."),
  ];
}

/** @type {(context: Context, board: string, match: Tournament["matches"][0]) => Promise<void>} */
async function replay({ open }, board, { x, o, games }) {
  const [picture, caption] = [element("div"), element("p", { role: "status" })];
  const slider = element("input", { type: "range", min: "0", ariaLabel: "Move" });
  /** @type {{picture: string, caption: string}[]} */
  let frames = [];
  const go = (/** @type {number} */ n) => {
    slider.valueAsNumber = n;
    picture.innerHTML = frames[slider.valueAsNumber].picture; // the course's own drawing
    caption.textContent = frames[slider.valueAsNumber].caption;
  };
  const load = async (/** @type {string} */ n) => {
    frames = await open.python.call("replay", [board, games[Number(n)]]);
    slider.max = String(frames.length - 1);
    go(0);
  };
  slider.oninput = () => go(slider.valueAsNumber);
  const step = (/** @type {number} */ by) => go(slider.valueAsNumber + by);
  const next = button("Next move", () => step(1), "main");
  const choice = menu(
    "Game",
    games.map((_, n) => [`${n}`, `Game ${n + 1}`]),
    "0",
    (n) => load(n).catch(complain),
  );
  await load("0");
  const controls = row(
    button("Back", () => step(-1)),
    next,
    slider,
    games.length > 1 && choice,
  );
  const dialog = openDialog(`${x} as X, against ${o} as O`, picture, caption, controls);
  dialog.classList.add("replay");
  dialog.addEventListener("keydown", (event) => {
    const by = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 }[event.key];
    if (!by || event.target === choice) return;
    event.preventDefault();
    step(by);
  });
  next.focus();
}
