// The settings dialog. The runtime describes each field and judges each value.
import { control } from "./control.js";
import { byId, make, sentence, toast } from "./dom.js";
import { Refusal } from "./link.js";

/**
 * @typedef {string | number | boolean | null} Value
 * @typedef {{name: string, schema: {type: string, description?: string}, value: Value, standard: Value}} Row
 */

const dialog = byId("settings", HTMLDialogElement);
const problem = byId("settings-problem", HTMLElement);

/**
 * Text that is no number is sent as it is, so that the runtime says what is wrong with it.
 * @param {Row} row
 * @param {HTMLInputElement} field
 * @returns {Value}
 */
function entered(row, field) {
  const text = field.value.trim();
  if (row.schema.type === "boolean") {
    return field.checked;
  }
  return text === "" ? null : row.schema.type === "integer" && /^-?\d+$/.test(text) ? Number(text) : text;
}

/** @param {Row} row */
function lineOf(row) {
  const field = make("input", "");
  field.name = row.name;
  if (row.schema.type === "boolean") {
    field.type = "checkbox";
    field.checked = String(row.value ?? row.standard) === "true";
  } else {
    field.value = String(row.value ?? "");
    field.placeholder = String(row.standard ?? "none");
    field.inputMode = row.schema.type === "integer" ? "numeric" : "text";
    field.spellcheck = false;
  }
  const words = make("span", "", make("code", "", row.name), make("small", "", row.schema.description ?? ""));
  const label = make("label", "", words, field);
  const before = entered(row, field);
  const changed = () => entered(row, field) !== before;
  field.addEventListener("input", () => label.toggleAttribute("data-changed", changed()));
  return { row, field, label, changed };
}

/** @param {import("./link.js").Link} link */
export async function editSettings(link) {
  /** @type {{file: string, rows: Row[]}} */
  const { file, rows } = await link.request("settings");
  const lines = rows.map(lineOf);
  byId("settings-file", HTMLElement).textContent = file;
  byId("settings-rows", HTMLElement).replaceChildren(...lines.map((line) => line.label));
  byId("settings-cancel", HTMLButtonElement).onclick = () => dialog.close();
  problem.textContent = "";
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    const changes = lines.filter((line) => line.changed()).map(({ row, field }) => [row.name, entered(row, field)]);
    const action = `change ${changes.map(([name]) => name).join(", ")}`;
    try {
      if (changes.length === 0) {
        dialog.close();
      } else if (await control(link, action, "save", { with: Object.fromEntries(changes) })) {
        dialog.close();
        toast("Settings saved.");
      }
    } catch (refusal) {
      problem.textContent = sentence(refusal);
      for (const { row, field } of lines) {
        const wrong = refusal instanceof Refusal && refusal.setting === row.name;
        field.ariaInvalid = String(wrong);
        if (wrong) {
          field.focus();
        }
      }
    }
  };
  dialog.showModal();
}
