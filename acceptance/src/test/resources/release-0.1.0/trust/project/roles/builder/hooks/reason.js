export const reason = "geschlossen für heute";
