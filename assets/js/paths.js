"use strict";

const MOST_SUGGESTIONS = 12;
const field = document.getElementById("path");
const folders = new Map(pathData.folders);
const files = new Map(pathData.files);
const known = [...folders.keys(), ...files.keys()];

/** The row of the path itself, or else that of the nearest folder above it. */
function rowOf(path) {
  if (files.has(path)) return pathData.rows[files.get(path)];
  const parts = path.split("/");
  while (parts.length && !folders.has(parts.join("/"))) parts.pop();
  return pathData.rows[folders.get(parts.join("/") || ".")];
}

function chain([agent, tokens, bytes, fileCount, names]) {
  const rest = fileCount > names.length ? [element("li", {}, `and ${fileCount - names.length} more`)] : [];
  return element(
    "div",
    { className: "card" },
    element("b", {}, agent),
    element("small", {}, ` ≈${counted(tokens, "token")}, ${counted(bytes, "byte")}`),
    element("ol", { className: "path" }, ...names.map((name) => element("li", {}, name)), ...rest),
  );
}

function answer(path) {
  const row = rowOf(path);
  if (!row) return [element("p", {}, "No scope is known for this path; scopeatlas inspect can work it out.")];
  const isGuess = files.size && !files.has(path);
  return [
    element("p", {}, "It has the chains of ", element("a", { href: row.url }, row.title), ". ",
      isGuess ? element("small", {}, "Glob rules count only for files that existed at the scan.") : ""),
    element("div", { className: "columns chains" }, ...row.chains.map(chain)),
  ];
}

function lookUp() {
  const typed = field.value.trim().replaceAll("\\", "/");
  const path = typed.split("/").filter((part) => part && part !== ".").join("/");
  const suggestions = known.filter((name) => name.startsWith(path)).slice(0, MOST_SUGGESTIONS);
  document.getElementById("known-paths").replaceChildren(...suggestions.map((value) => element("option", { value })));
  document.getElementById("path-answer").replaceChildren(...(typed ? answer(path) : []));
}

field.addEventListener("input", lookUp);
document.getElementById("path-finder").hidden = false;
addEventListener("pageshow", lookUp);
