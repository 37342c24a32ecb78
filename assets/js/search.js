"use strict";

const MOST_RESULTS = 60;
const EXCERPT = 240;
const query = document.getElementById("query");

const entries = [
  ...searchData.findings.map(([id, title, description, url]) => ({ url, name: `${id} ${title}`, text: description, words: `${id} ${title} ${description}` })),
  ...searchData.files.map(([path, url]) => ({ url, name: path, text: "", words: path })),
  ...searchData.files.flatMap(([path, url, passages]) =>
    passages.map(([line, text]) => ({ url: `${url}#L${line}`, name: `${path}:${line}`, text, words: text }))),
].map((entry) => ({ ...entry, words: folded(entry.words) }));

function excerpt(text, word) {
  const at = text.toLowerCase().indexOf(word);
  if (at < 0) return [text.slice(0, EXCERPT)];
  const start = Math.max(0, at - EXCERPT / 3);
  const end = at + word.length;
  return [
    (start ? "…" : "") + text.slice(start, at),
    element("mark", {}, text.slice(at, end)),
    text.slice(end, start + EXCERPT) + (text.length > start + EXCERPT ? "…" : ""),
  ];
}

function search() {
  const words = folded(query.value).split(/\s+/).filter(Boolean);
  const found = words.length ? entries.filter((entry) => words.every((word) => entry.words.includes(word))) : [];
  const cut = found.length > MOST_RESULTS ? `; the first ${MOST_RESULTS} are shown` : "";
  document.getElementById("search-status").textContent = words.length ? counted(found.length, "result") + cut : "";
  document.getElementById("results").replaceChildren(
    ...found.slice(0, MOST_RESULTS).map(({ url, name, text }) =>
      element("li", {}, element("a", { href: url, className: "path" }, name), element("div", {}, ...excerpt(text, words[0])))),
  );
}

query.addEventListener("input", search);
document.getElementById("search").hidden = false;
// Going back to this page restores the query after the script has run.
addEventListener("pageshow", search);
