// Empties the form at once, so that the next team can be typed while this one is on its way.

import { send } from "./send.js";

const form = document.getElementById("new-team");
let sending = Promise.resolve();

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = [...form.querySelectorAll("label input")];
  const typed = fields.map((field) => field.value);
  const values = new FormData(form);
  if (!typed.join("").trim()) return;
  for (const field of fields) field.value = "";
  fields[0].focus();

  sending = sending.then(async () => {
    const { status, message } = await send(form, values);
    const said = document.getElementById("added");
    const line = Object.assign(document.createElement("p"), { className: "quiet", textContent: message });
    said.querySelectorAll(".quiet, .offered").forEach((old) => old.remove());
    said.append(line);
    if (status === 200) return;
    line.className = "fault";
    if (fields.every((field) => !field.value)) {
      fields.forEach((field, index) => { field.value = typed[index]; });
      fields[0].select();
      line.classList.add("offered");
    } else {
      // The next team is being typed, so this one stays in the message.
      line.textContent = `${typed.filter(Boolean).join(", ")}: ${message}`;
    }
  });
});
