import { reason } from "./reason.js";

export function onToolBefore(ctx) {
  ctx.deny(reason);
}
