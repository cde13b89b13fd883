// The pointer page's elements. The server's page is empty, so they are all made here.

import { icon, make } from "../shared/dom.js";

/** @import { Order } from "./orders.js" */

/** @type {{tool: Order | "arrows", name: string, key: string, cost: string, help: string, shape: string}[]} */
export const TOOLS = [
  {
    tool: "arrows",
    name: "Arrows",
    key: "a",
    cost: "",
    help: "Drag to paint a route. Click an edge for one arrow. Right-click or long-press to clear a cell.",
    shape: "M-10-2.5H1V-8L10 0 1 8V2.5H-10Z",
  },
  {
    tool: "build",
    name: "Hill",
    key: "h",
    cost: "12",
    help: "Click a full cell of yours. On a hill, two defenders are worth three.",
    shape: "M-11 8-5-3-2.5 1 2.5-9 11 8Z",
  },
  {
    tool: "build_base",
    name: "Base",
    key: "b",
    cost: "25",
    help: "Click a full cell of yours until its outline closes. A base is twice as hard to take.",
    shape: "M-9 9V-8H-5V-4.5H-2V-8H2V-4.5H5V-8H9V9H2.5V3A2.5 2.5 0 0 0-2.5 3V9Z",
  },
  {
    tool: "moat",
    name: "Moat",
    key: "m",
    cost: "all",
    help: "Click a full cell of yours to flood it for good. It must not cut the land in two.",
    shape: "M-10-5Q-5-11 0-5T10-5V-1Q5 5 0-1T-10-1ZM-10 3Q-5-3 0 3T10 3V7Q5 13 0 7T-10 7Z",
  },
  {
    tool: "para",
    name: "Paradrop",
    key: "p",
    cost: "15",
    help: "Click any land in sight. Your strongest base pays 15 troops, and 10 land.",
    shape: "M-10-1A10 9 0 0 1 10-1L2 7V10H-2V7ZM-7-1-1 5.5V-1ZM7-1H1V5.5Z",
  },
];

/**
 * @template {HTMLElement} Made
 * @param {Made} element
 * @param {Record<string, string>} attributes
 */
function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @type {(id: string, text: string) => HTMLButtonElement} */
const button = (id, text) => having(make("button", "", text), { id, type: "button" });
/** @type {(id: string, text: string) => HTMLButtonElement} */
const submit = (id, text) => having(make("button", "primary", text), { id });
/** @type {(id: string, placeholder: string, maxlength: string) => HTMLInputElement} */
const field = (id, placeholder, maxlength) =>
  having(make("input", ""), { id, placeholder, maxlength, autocomplete: "off", autocapitalize: "off" });

/** @type {(href: string) => HTMLLinkElement} */
const sheet = (href) => having(make("link", ""), { rel: "stylesheet", href });

/** @param {string} styles the style sheet's address */
export function buildPage(styles) {
  const sheets = ["static/shared/base.css", styles].map(sheet);
  const page = {
    game: field("game", "default", "64"),
    hex: having(make("input", ""), { id: "hex", type: "checkbox" }),
    addBot: button("add-bot", "Add bot"),
    toTv: button("to-tv", "Play on the TV"),
    sound: button("sound", ""),
    theme: button("theme", ""),
    menu: button("menu", "Menu"),
    name: field("name", "Mouse", "24"),
    room: field("room", "None for the main TV", "16"),
    gameForm: having(make("form", ""), { id: "game-form" }),
    tvForm: having(make("form", ""), { id: "tv-form" }),
    header: make("header", ""),
    welcome: having(make("section", "card"), { id: "welcome" }),
    canvas: having(make("canvas", ""), { id: "board", role: "img", "aria-label": "The board", hidden: "" }),
    banner: having(make("p", "card"), { id: "banner", role: "status" }),
    nations: having(make("ul", ""), { id: "nations", "aria-label": "Nations" }),
    help: having(make("p", ""), { id: "help", role: "status" }),
    footer: make("footer", ""),
    tools: TOOLS.map(({ name, key, cost, shape }) => {
      const tool = button(`tool-${key}`, "");
      tool.append(icon(shape), make("span", "", name), make("small", "", cost), make("kbd", "", key.toUpperCase()));
      return tool;
    }),
  };
  page.gameForm.append(
    make("label", "grow", make("span", "", "Game"), page.game),
    make("label", "", page.hex, make("span", "", "Hex")),
    submit("join", "Join"),
  );
  page.tvForm.append(
    make("h2", "", "Play on the TV"),
    make("label", "", "Your name", page.name),
    make("label", "", "Room code", page.room),
    submit("join-tv", "Join the TV’s game"),
  );
  page.welcome.append(
    make("h2", "", "Paint arrows. Take every base."),
    make("p", "quiet", "Name a game above, and press Join. Then send a friend this page’s link, or add a bot."),
    page.tvForm,
  );
  const logo = having(make("img", ""), { src: "static/shared/icon.svg", alt: "" });
  const settings = make("div", "settings", page.toTv, page.sound, page.theme);
  page.header.append(make("h1", "brand", logo, "Flow"), page.gameForm, page.addBot, page.menu, settings);
  page.footer.append(make("div", "tools", ...page.tools), page.help, page.nations);

  document.documentElement.lang = "en";
  document.body.hidden = true; // until it has its styles
  sheets[1].onload = sheets[1].onerror = () => (document.body.hidden = false);
  document.head.append(...sheets);
  document.body.append(page.header, make("main", "", page.canvas, page.banner, page.welcome), page.footer);
  return page;
}
