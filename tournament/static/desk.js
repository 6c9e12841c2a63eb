// The slip by keys alone: table, Enter, four digits, Enter. The server judges and scores, this only moves the focus.

import { send } from "./send.js";
import { allowSound, buzz } from "./sound.js";

const form = document.getElementById("slip");
const fields = form.elements;
const part = (id) => document.getElementById(id);
const counts = ["goal_a", "nest_a", "goal_b", "nest_b"].map((name) => fields[name]);
const distances = [fields.distance_a, fields.distance_b];
const path = [fields.table, ...counts, part("save")];
const CLOSER = { a: "a", b: "b", "=": "level" };

let saving = false;
let typedAhead = [];
let previews = 0;
let lastSaved = "";

function focus(field) {
  field.focus();
  field.select?.();
}

// Whoever types from paper goes on to the next slip, and those digits would mend this one into a false result.
// So after a refusal only Backspace, Escape or a click lets the typing go on.
function halt(halted) {
  part("halted").hidden = !halted;
}

// Choosing the table

function seated() {
  const tile = part(`table-${Number(fields.table.value)}`);
  return tile && JSON.parse(tile.dataset.slip);
}

function chooseTable() {
  const table = seated();
  fields.round.value = part("round")?.dataset.round ?? "";
  fields.pairing.value = table?.pairing ?? "";
  fill({});
  for (const name of form.querySelectorAll("[data-name]")) {
    name.textContent = table?.[name.dataset.name] ?? part(`name-${name.dataset.name}`).dataset.fallback;
  }
  markTile();
}

function markTile() {
  document.querySelector(".tile.chosen")?.classList.remove("chosen");
  part(`table-${Number(fields.table.value)}`)?.classList.add("chosen");
  part("stands").hidden = !seated()?.standing;
}

// Only a table that was opened with its result showing replaces it unasked. A mistyped number must not.
function fill(standing) {
  for (const field of [...counts, ...distances, fields.no_show, fields.replaces]) field.value = standing[field.name] ?? "";
  for (const choice of fields.closer) choice.checked = choice.value === standing.closer;
  part("question").hidden = !standing.closer && !standing.distance_a;
  part("unusual").open = Boolean(standing.no_show);
  preview();
}

function reset() {
  fields.table.value = "";
  chooseTable();
  focus(fields.table);
}

// What the server says

function show({ message = "", field = "", scores, conflict = "", status }) {
  halt(false);
  const asking = field === "closer";
  const place = field === "table" ? "fault-table" : /_[ab]$/.test(field) ? `fault-${field.at(-1)}` : "fault";
  const unanswered = asking && !fields.closer.value;
  for (const fault of form.querySelectorAll(".fault")) {
    fault.textContent = fault.id === place && status !== 200 && !unanswered ? message : "";
  }
  for (const input of form.querySelectorAll("input")) input.ariaInvalid = field && !asking && input.name === field ? "true" : null;
  ["a", "b"].forEach((side, index) => {
    [part(`points-${side}`).textContent, part(`reason-${side}`).textContent] = scores?.[index] ?? ["", ""];
  });
  if (asking) part("question").hidden = false;
  part("conflict").innerHTML = conflict;
}

async function preview() {
  const asked = ++previews;
  show({});
  if (!seated() || !(fields.no_show.value || counts.every((count) => count.value))) return;
  const slip = new URLSearchParams(new FormData(form));
  slip.delete("csrfmiddlewaretoken");
  const answer = await fetch(`${form.dataset.preview}?${slip}`).then((response) => response.json()).catch(() => null);
  if (!answer || asked !== previews) return;
  show(answer);
  if (answer.field === "closer" && document.activeElement === part("save")) focus(fields.closer[0]);
}

async function save(button) {
  if (saving) return;
  const slip = new FormData(form);
  if (button?.name) slip.set(button.name, button.value);
  saving = form.ariaBusy = true;
  previews++;
  const answer = await send(form, slip);
  saving = false;
  form.ariaBusy = null;
  if (answer.status === 200) {
    Object.assign(part("saved"), { className: "note success", textContent: answer.message });
    lastSaved = slip.get("table");
    reset();
    offerNextStep();
    while (typedAhead.length && !saving) press(typedAhead.shift());
    return;
  }
  // The keys typed since were meant for the next slip. The buzz makes the typist look up.
  typedAhead = [];
  allowSound().then(buzz);
  show(answer);
  focus(part("keep") ?? (answer.field === "closer" ? fields.closer[0] : fields[answer.field]) ?? part("save"));
  halt(path.slice(0, -1).includes(document.activeElement));
  part("replace")?.scrollIntoView({ block: "nearest" });
}

// After this desk's last slip, Enter leads on to the next round.
function offerNextStep() {
  if (lastSaved && !fields.table.value && document.activeElement === fields.table && part("next-step")) {
    lastSaved = "";
    part("next-step").focus();
  }
}

// Keys, from the keyboard or the keypad. Returns whether the key was ours.

function press(key) {
  if (saving) return Boolean(typedAhead.push(key));
  const at = document.activeElement;
  const step = path.indexOf(at);
  if (key === "Escape") reset();
  else if (!part("halted").hidden && step >= 0) return whileHalted(key, at);
  else if (at.name === "closer" || (!part("question").hidden && at === part("save") && key.toLowerCase() in CLOSER)) return answerCloser(key);
  else if (distances.includes(at)) return editDistance(at, key);
  else if (/^[0-9]$/.test(key)) typeDigit(key, step);
  else if (key === "Backspace" && step >= 0) erase(step);
  else if (key === "Enter" && step >= 0) enter(step);
  else if (key === "Enter" && at.matches("#keep, #replace")) at.click();
  else return false;
  return true;
}

function whileHalted(key, field) {
  if (key === "Backspace" && field.select) {
    field.select();
    edit(field, "");
  } else if (/^([0-9]|Enter)$/.test(key)) buzz();
  else return false;
  return true;
}

function typeDigit(digit, step) {
  if (step <= 0) {
    if (step < 0 && fields.table.value) return;
    fields.table.focus();
    edit(fields.table, digit);
  } else if (step <= counts.length) {
    path[step].value = digit;
    changed(path[step]);
    focus(path[step + 1]);
  }
}

function erase(step) {
  if (step === 0) return edit(fields.table, "");
  const field = step <= counts.length && path[step].value ? path[step] : path[step - 1];
  focus(field);
  if (field !== fields.table) edit(field, "");
}

function enter(step) {
  if (step > 0) return save();
  if (!fields.table.value) return;
  if (!fields.pairing.value) chooseTable();
  if (seated()) return focus(counts[0]);
  show({ field: "table", message: form.dataset.noTable });
  allowSound().then(buzz);
  focus(fields.table);
  halt(true);
}

function answerCloser(key) {
  const chosen = CLOSER[key.toLowerCase()];
  if (chosen) {
    fields.closer.value = chosen;
    changed(fields.closer[0]);
    focus(part("save"));
  } else if (key === "Enter") save();
  else if (key === "Backspace") erase(path.length - 1);
  return Boolean(chosen) || key === "Enter" || key === "Backspace";
}

function editDistance(field, key) {
  if (/^[0-9]$/.test(key) || key === "Backspace") edit(field, key === "Backspace" ? "" : key);
  else if (key === "Enter") field === distances[0] ? focus(distances[1]) : save();
  else return false;
  return true;
}

// Types over the selection. With no text, it rubs out.
function edit(field, text) {
  const { selectionStart: start, selectionEnd: end } = field;
  field.setRangeText(text, text || start < end ? start : Math.max(0, start - 1), end, "end");
  changed(field);
}

function changed(field) {
  if (field === fields.table) return chooseTable();
  // The newest answer counts, and what it overrules goes.
  const counted = counts.includes(field);
  if (counted) fields.no_show.value = "";
  if (field === fields.no_show) counts.forEach((count) => { count.value = ""; });
  if (!distances.includes(field)) distances.forEach((distance) => { distance.value = ""; });
  if (field.name !== "closer") fields.closer.forEach((choice) => { choice.checked = false; });
  if (counted || field === fields.no_show) part("question").hidden = true;
  preview();
}

document.addEventListener("keydown", (event) => {
  const typingElsewhere = event.target.matches("select, input") && !form.contains(event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || typingElsewhere || form.hidden) return;
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (press(event.key)) event.preventDefault();
});
form.addEventListener("pointerdown", ({ target }) => target.matches("input") && halt(false));
form.addEventListener("input", (event) => changed(event.target));
form.addEventListener("submit", (event) => { event.preventDefault(); save(event.submitter); });
document.addEventListener("click", (event) => {
  const tile = event.target.closest("[data-slip]");
  if (!tile && !event.target.closest("#cancel, #keep")) return;
  event.preventDefault();
  if (saving) return;
  if (!tile) return reset();
  fields.table.value = tile.id.replace("table-", "");
  chooseTable();
  fill(seated().standing ?? {});
  focus(counts[0]);
});
document.addEventListener("shown", () => {
  form.hidden = !part("round");
  markTile();
  offerNextStep();
});

// A touch screen gets a keypad of our own, as its own keyboard would cover the slip and may lack Enter.
if (matchMedia("(pointer: coarse)").matches) {
  part("keypad").hidden = false;
  for (const field of [fields.table, ...counts, ...distances]) field.inputMode = "none";
  part("keypad").addEventListener("mousedown", (event) => event.preventDefault());
  part("keypad").addEventListener("click", ({ target }) => target.dataset.key && press(target.dataset.key));
}

markTile();
if (counts[0].value && !form.querySelector(".fault:not(:empty), #keep")) preview();
