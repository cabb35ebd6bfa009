// [data-pile]: the ranks that can go on the chosen top of the pile light up.
import { all, find, on, one } from "../../../static/core/dom.js";

/** @param {HTMLElement} pile */
function light(pile) {
  const top = find(pile, ":checked");
  if (!top) return;
  const { takes = "", power, said } = top.dataset;
  for (const rank of all(pile, "input", HTMLInputElement)) {
    rank.parentElement?.classList.toggle("dimmed", takes !== "" && !takes.split(" ").includes(rank.value));
  }
  one(pile, "[data-answer]").textContent = `${power} ${said}`;
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "input", "[data-pile]", light);
  on(signal, "input", "[data-asks] [data-pile]", (pile) => pile.closest("form")?.requestSubmit());
  all(document, "[data-pile]").forEach(light);
}
