// Each game's drawing, by the name that the server's registry gives it. tv/scene.js says what a drawing offers.

import { createScene as maze } from "./maze/index.js";
import { createScene as standing } from "./standing/index.js";
import { createScene as tanks } from "./tanks/index.js";

/** @import { Scene, Stage } from "./tv/scene.js" */

/** @type {Record<string, (stage: Stage) => Scene>} */
export const SCENES = { tanks, maze, standing };
