const CARD_NUMBER = /\d(?:[ -]?\d){12,18}/;

/**
 * Refuses text that looks like a card number, and tells the user.
 * @param {{deny: (reason: string) => void, notify: (event: string, text: string) => void}} ctx
 * @param {{tool: string, args: {text?: string}}} input
 */
export function onToolBefore(ctx, { tool, args }) {
  if (CARD_NUMBER.test(args.text ?? "")) {
    ctx.notify("card_refused", `The agent tried to enter a card number with ${tool}.`);
    ctx.deny("that looks like a card number, which the user must enter");
  }
}
