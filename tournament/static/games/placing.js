// Asks who sat at ac with the names of the table that is chosen.

const form = document.getElementById("placing");

function name() {
  const table = form.elements.place.selectedOptions[0].dataset;
  for (const side of form.querySelectorAll("[data-name]")) side.textContent = table[side.dataset.name] ?? "–";
}

form.elements.place.addEventListener("change", name);
name();
