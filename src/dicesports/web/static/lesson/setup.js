// What the server wrote into the page, and how a lesson writes its numbers.
import { $ } from "../tools.js";

export const setup = JSON.parse($("#setup").textContent);

export const figure = (number, places = 0) =>
  number.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });

export const meanOf = (scores) => scores.reduce((sum, runs) => sum + runs, 0) / scores.length;
