// What goes into a request, and what to make of a failure.

/**
 * Whether a failure is one that trying again may get past.
 * @param {{status: number}} reply
 */
export const mayPass = ({ status }) => status >= 500 || status === 429;

/**
 * A form's fields, with each file wrapped in a new one: Safari may send a chosen file as an empty body.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function fieldsOf(form, button) {
  const fields = new FormData();
  for (const [name, value] of new FormData(form, button)) {
    if (typeof value === "string") fields.append(name, value);
    else if (value.name) fields.append(name, new File([value], value.name, { type: value.type }));
  }
  return fields;
}

/**
 * A form's fields without its files.
 * @param {FormData} fields
 */
export function textOf(fields) {
  const text = new URLSearchParams();
  for (const [name, value] of fields) if (typeof value === "string") text.append(name, value);
  return text;
}
