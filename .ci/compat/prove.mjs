// Fails unless the linters catch each of these, which an old phone cannot run.

import { ESLint } from "eslint";

// The file's ending, its code, and a word that the complaint must have.
const TOO_NEW = [
  ["js", "fetch(url, { signal: AbortSignal.timeout(4000) });", "AbortSignal.timeout"],
  ["js", "counts.with(0, 1);", "Array.prototype.with"],
  ["js", "moves.at(-1);", "Array.prototype.at"],
  ["js", "structuredClone(game);", "structuredClone"],
  ["js", "crypto.randomUUID();", "randomUUID"],
  ["js", "class Game { static {} }", "Parsing error"],
  ["js", "/(?<=a)b/.test(text);", "lookbehind"],
  ["js", 'make("dialog");', "missing"],
  ["js", 'document.createElement("dialog");', "missing"],
  ["js", 'make("p", { role: "status" });', "missing"],
  ["js", "sheet.showModal();", "showModal"],
  ["js", "context.roundRect(0, 0, 9, 9, 2);", "roundRect"],
  ["es5.js", "let isTooOld;", "Parsing error"],
  ["css", "p { font-size: min(5rem, calc(150cqw / 4)); }", "missing"],
  ["css", "p { --fit: calc(150cqw / 4); }", "missing"],
  ["css", "p { height: 100dvh; }", "dvh"],
  ["css", "p { container-type: inline-size; }", "container-type"],
  ["css", "p { overflow-wrap: anywhere; }", "anywhere"],
  ["css", "p:has(a) { color: red; }", "has"],
  ["css", "p { .red { color: red; } }", "missing"],
  ["css", "@media (width > 30rem) { p { color: red; } }", "missing"],
  ["html", "<dialog></dialog>", "<dialog>"],
  ["html", "<p popover></p>", "popover"],
  ["html", "<script>moves.at(-1);</script>", "file of its own"],
  ["html", "<style>p { width: 5cqw; }</style>", "file of its own"],
];

const eslint = new ESLint();
for (const [ending, code, word] of TOO_NEW) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `companion_app/web/any/pages/sample.${ending}` });
  if (!messages.some((one) => one.message.includes(word))) {
    console.error(`The linters no longer catch: ${code}`);
    process.exitCode = 1;
  }
}
