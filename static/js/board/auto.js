// For a page with a board and no script of its own: each whole move posts the board's form.

import { Board } from "./board.js";

new Board(document.querySelector(".play"));
