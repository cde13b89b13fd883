// What only the server's own host looks after: the private rooms, and this computer's records.

import { byId, fieldById, make, setText } from "../shared/dom.js";
import { counted } from "../shared/words.js";
import { onChange, onClick } from "./fields.js";
import { latest, watch } from "./server.js";
import { orderIfSure } from "./sheets.js";
import { SteadyList } from "./steady-list.js";

/** @import { Overview, PrivateRoom } from "./overview.js" */

const list = new SteadyList(byId("rooms"), (/** @type {PrivateRoom} */ room) => room.code, roomRow);

export function setUpRooms() {
  onChange("privateRooms", ({ checked }) => allowRooms(checked));
  onClick("forget-records", () => {
    const loss = `Every game's best results are lost: ${counted(latest().records || 0, "record")}.`;
    orderIfSure({ question: "Forget the records?", loss, yes: "Forget them" }, { forgetRecords: true });
  });
  watch(show);
}

export function tidyRooms() {
  list.tidy();
}

/** @param {Overview} overview */
function show({ rooms, privateRooms, records = 0, games }) {
  byId("rooms-card").hidden = byId("records-card").hidden = !rooms;
  if (!rooms) return;
  const titles = new Map(games.map(({ name, title }) => [name, title]));
  list.show(rooms.map((room) => Object.assign({}, room, { game: titles.get(room.game) || room.game })));
  setText(byId("room-count"), rooms.length ? counted(rooms.length, "private room") : "No private rooms");
  fieldById("privateRooms").checked = Boolean(privateRooms);
  setText(byId("records"), records ? `The server keeps ${counted(records, "record")}.` : "There are none yet.");
  fieldById("forget-records").disabled = !records;
}

/** @param {boolean} allowed */
function allowRooms(allowed) {
  const { rooms = [] } = latest();
  const people = counted(rooms.reduce((sum, room) => sum + room.people, 0), "person", "people");
  const loss = `This closes ${counted(rooms.length, "room")} for good, and ends the game for ${people}.`;
  const warning = allowed || !rooms.length ? null : { question: "Turn private rooms off?", loss, yes: "Turn them off" };
  orderIfSure(warning, { privateRooms: allowed }).then(tidyRooms);
}

/**
 * @param {HTMLElement} row
 * @param {string} code
 */
function roomRow(row, code) {
  const [title, details, close] = [make("span", "name"), make("small", ""), make("button", "grave", "Close")];
  let people = "";
  close.setAttribute("aria-label", `Close room ${code}`);
  close.addEventListener("click", () => {
    const loss = `This ends the game for ${people}, and the room cannot be opened again.`;
    orderIfSure({ question: `Close room ${code}?`, loss, yes: "Close it" }, { closeRoom: code }).then(tidyRooms);
  });
  row.append(make("span", "words", title, details), close);
  return (/** @type {PrivateRoom} */ room) => {
    people = counted(room.people, "person", "people");
    setText(title, `${code} · ${room.game}`);
    setText(details, `${people}, ${counted(room.bots, "bot")}, ${counted(room.screens, "TV")}`);
  };
}
