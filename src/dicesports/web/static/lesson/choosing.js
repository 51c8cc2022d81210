// One form has three buttons. Enter in the class's name means the class's own.
import { $ } from "../tools.js";

$("#class-name")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  $("#begin-class").click();
});
