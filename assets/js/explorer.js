"use strict";

// More than this is neither legible nor quick to lay out.
const MOST_SHOWN = 70;
const filter = document.getElementById("filter");
const neighbours = document.getElementById("neighbours");
const { nodes, edges, leftOut } = explorerData;

const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const group = (name) => ({ color: token(name) });

document.getElementById("explorer").hidden = false;
const network = new vis.Network(document.getElementById("network"), {}, {
  groups: { entry: group("--series-1"), skill: group("--series-3"), other: group("--line-strong") },
  nodes: { font: { color: token("--ink"), face: token("--font-text"), size: 15, strokeWidth: 4, strokeColor: token("--surface") }, scaling: { min: 8, max: 24 } },
  edges: { color: { color: token("--line-strong"), highlight: token("--accent"), opacity: 0.5 }, smooth: false, arrows: { to: { scaleFactor: 0.4 } } },
  layout: { randomSeed: 1, improvedLayout: false },
  physics: { solver: "forceAtlas2Based", forceAtlas2Based: { gravitationalConstant: -90, centralGravity: 0.02 }, stabilization: { iterations: 150 } },
  interaction: { hover: true },
});

function chosen() {
  const word = folded(filter.value.trim());
  const matches = new Set(nodes.filter((node) => folded(node.path).includes(word)).map((node) => node.id));
  const near = neighbours.checked ? edges.filter(({ from, to }) => matches.has(from) || matches.has(to)) : [];
  // Files are numbered from the best connected. Taking them link by link leaves none hanging alone.
  near.sort((one, other) => Math.max(one.from, one.to) - Math.max(other.from, other.to));
  return [...new Set([...near.flatMap(({ from, to }) => [from, to]), ...matches])];
}

function show() {
  const all = chosen();
  const ids = new Set(all.slice(0, MOST_SHOWN));
  // The library takes a string title for HTML, and an element as it is.
  const shown = [...ids].map((id) => ({ ...nodes[id], title: element("span", {}, nodes[id].path) }));
  network.setOptions({ physics: { enabled: true } });
  network.setData({ nodes: shown, edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)).map((edge) => ({ ...edge })) });
  document.getElementById("shown").replaceChildren(
    ...shown.map(({ url, path }) => element("li", {}, element("a", { href: url, className: "path" }, path))),
  );
  document.getElementById("explorer-status").textContent = [
    all.length > ids.size ? `The ${ids.size} best connected of ${counted(all.length, "file")}; narrow the filter for others.` : `${counted(ids.size, "file")}.`,
    "Scroll to zoom, and click a file to open its page.",
    leftOut.links ? `The explorer leaves out ${counted(leftOut.files, "file")} and ${counted(leftOut.links, "link")}; the graph has them.` : "",
  ].join(" ");
}

/** The layout is round, while labels and screens are wide. */
function settle() {
  network.setOptions({ physics: { enabled: false } });
  for (const [id, { x, y }] of Object.entries(network.getPositions())) network.moveNode(id, 1.8 * x, y);
  network.fit();
}

network.on("stabilizationIterationsDone", settle);
network.on("click", (event) => {
  if (event.nodes.length) location.href = nodes[event.nodes[0]].url;
});
filter.addEventListener("input", show);
neighbours.addEventListener("change", show);
show();
