import { TablePage } from "./page.js";

new TablePage(document.getElementById("table"));
