// Gets the key that opens the console, from a ticket in the address, from this tab's storage, or for a pasted token.
import { byId } from "./dom.js";

const STORED = "deskhand-console-key";

/**
 * The key, or nothing if the secret is refused. It throws if the runtime does not answer.
 * @param {string} secret a ticket, the token, or the key itself
 * @returns {Promise<string | null>}
 */
async function trade(secret) {
  if (!/^[!-~]+$/.test(secret)) {
    return null;
  }
  const reply = await fetch("console/key", { method: "POST", headers: { Authorization: `Bearer ${secret}` } });
  if (reply.status === 401) {
    return null;
  }
  const { key } = await reply.json();
  if (typeof key !== "string") {
    throw new Error(`the runtime answered ${reply.status}`);
  }
  sessionStorage.setItem(STORED, key);
  return key;
}

/**
 * @param {string} why
 * @returns {Promise<string>}
 */
function askForToken(why) {
  const dialog = byId("sign-in", HTMLDialogElement);
  const field = byId("token", HTMLInputElement);
  const problem = byId("sign-in-problem", HTMLElement);
  problem.textContent = why;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onsubmit = async (event) => {
      event.preventDefault();
      const token = field.value.trim();
      field.value = "";
      const key = await trade(token).catch(() => undefined);
      if (key) {
        dialog.close();
        resolve(key);
      } else {
        problem.textContent = key === null ? "That is not the token." : "The runtime does not answer.";
      }
    };
  });
}

export async function signIn() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  history.replaceState(null, "", location.pathname);
  for (const secret of [ticket, sessionStorage.getItem(STORED)]) {
    const key = secret && (await trade(secret));
    if (key) {
      return key;
    }
  }
  return askForToken(ticket ? "That link was used already, or is over a minute old." : "");
}

// A link pasted into an open console changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
