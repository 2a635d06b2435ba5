// The worker's settings as a form, drawn from their schema. The console validates and saves what it is given.
import { h } from "./cards.js";

/**
 * @param {{type: string, default: unknown}} field
 * @param {unknown} value
 * @param {(value: unknown) => void} change is given undefined for the default
 */
function controlFor(field, value, change) {
  if (field.type === "boolean") {
    const checked = Boolean(value ?? field.default);
    return h("input", { type: "checkbox", checked, onChange: () => change(!checked) });
  }
  const numeric = field.type === "integer";
  const onChange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    change(target.value === "" ? undefined : numeric ? Number(target.value) : target.value);
  return h("input", { type: numeric ? "number" : "text", value: value ?? "", placeholder: field.default, onChange });
}

/** @param {{schema: any, value: any, onChange: (next: object) => void, errors?: Map<string, string>}} props */
export function SettingsForm({ schema, value, onChange, errors }) {
  const values = value?.computer ?? value ?? {};
  const rows = Object.entries(schema?.properties ?? {}).map(([key, field]) => {
    const change = (/** @type {unknown} */ next) => {
      const changed = { ...values, [key]: next };
      if (next === undefined) delete changed[key];
      onChange(value?.computer ? { ...value, computer: changed } : changed);
    };
    const note = errors?.get(`/${key}`) ?? field.description;
    return h("label", { key }, h("code", null, key), controlFor(field, values[key], change), h("small", null, note));
  });
  return h("div", { className: "computer-settings" }, rows);
}
