/** Notifications render `[label](command:...)`, and lists render `$(icon)`. This keeps text as text. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}
