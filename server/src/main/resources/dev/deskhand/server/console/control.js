// Requests that only a person may make. When the runtime is in doubt, it sets a number for the person to type.
import { ask, byId } from "./dom.js";

const dialog = byId("challenge", HTMLDialogElement);
const answer = byId("challenge-answer", HTMLInputElement);
let asking = false;

answer.addEventListener("input", () => {
  if (answer.value.length === answer.maxLength) {
    dialog.close(answer.value);
  }
});
dialog.addEventListener("submit", (event) => event.preventDefault());
byId("challenge-cancel", HTMLButtonElement).addEventListener("click", () => dialog.close(""));

/**
 * Gives the reply, or null if the person backed out.
 * @param {import("./link.js").Link} link
 * @param {string} action completes "type the number to …"
 * @param {string} op
 * @param {import("./link.js").Details} [details]
 * @returns {Promise<any>}
 */
export async function control(link, action, op, details) {
  const reply = await link.request(op, details);
  if (!reply.challenge) {
    return reply;
  }
  // A double click brings a second number, which voids the first.
  byId("challenge-code", HTMLElement).textContent = reply.challenge.code;
  if (asking) {
    return null;
  }
  byId("challenge-action", HTMLElement).textContent = action;
  answer.value = "";
  asking = true;
  const timer = setTimeout(() => dialog.close(""), reply.challenge.seconds * 1000);
  const code = await ask(dialog);
  clearTimeout(timer);
  asking = false;
  if (!code) {
    await link.request("cancel");
    return null;
  }
  await link.request("confirm", { with: { code } });
  return control(link, action, op, details);
}
