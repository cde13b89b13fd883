// The vote on what to play next, under the podium.

import { badge, byId, fill, make, setText } from "../shared/dom.js";
import { drawnByLot } from "../shared/words.js";
import { keyFor } from "./symbols.js";

/** @import { Button, Player, Round } from "../shared/wire.js" */

const MOST_MARKS = 3; // on one choice; more would push its name out

/** @param {Round} round */
export function showBallot({ ballot = [], lot, votingOpensInMs }) {
  const most = Math.max(1, ...ballot.map((choice) => choice.votes));
  const drawn = lot && ballot.find((choice) => choice.button === lot.drawn);
  const isEarly = votingOpensInMs !== undefined;
  const question = `What next? ${isEarly ? "Voting opens in a moment" : "Press a direction to vote"}`;
  byId("vote").hidden = ballot.length === 0;
  byId("vote").className = lot ? "by-lot" : isEarly ? "early" : "";
  setText(byId("vote-title"), drawn ? drawnByLot(drawn) : question);
  fill(
    byId("ballot"),
    ballot.map((choice) => {
      const { button, title, map, votes } = choice;
      const words = make("span", "name", title, make("small", "", map ? ` ${map}` : ""));
      const item = make("li", button, keyFor(button), words, make("span", "marks"), make("b", "", String(votes)));
      item.classList.toggle("ahead", lot ? lot.tied.includes(button) : votes === most);
      item.classList.toggle("drawn", choice === drawn);
      return item;
    }),
  );
}

/**
 * Puts the badge of each player with switches on the choice that their switch would take now.
 * @param {{player: Player, button: Button}[]} offers
 */
export function markBallot(offers) {
  for (const item of byId("ballot").children) {
    const here = offers.filter(({ button }) => item.classList.contains(button)).slice(0, MOST_MARKS);
    fill(item.querySelectorAll(".marks")[0], here.map(({ player }) => badge(player)));
  }
}
