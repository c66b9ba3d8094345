(() => {
  const PAGE = 10;
  const byId = (id) => document.getElementById(id);
  const { judges, rows } = JSON.parse(byId("round-trips").textContent);
  const form = byId("filters");
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  const folded = (text) => text.normalize("NFC").toLowerCase();
  const flagName = (flag) => flag.split(":").pop().replaceAll("_", " ");
  const facets = {
    system: (row) => [row.system],
    pivot: (row) => [row.pivot],
    emotion: (row) => [...row.gold, ...row.lost.flat(), ...row.gained.flat()],
    flag: (row) => row.flags.map(flagName),
  };
  let matches = [];

  // Strings become text nodes, so no text is ever read as markup.
  function element(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children);
    return node;
  }

  // Which words of each text lie outside their longest common subsequence.
  function changedWords(a, b) {
    const table = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
    for (let i = a.length - 1; i >= 0; i--)
      for (let j = b.length - 1; j >= 0; j--)
        table[i][j] =
          a[i].key === b[j].key ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
    const changed = new Set([...a, ...b]);
    for (let i = 0, j = 0; i < a.length && j < b.length; ) {
      if (a[i].key === b[j].key) {
        changed.delete(a[i++]);
        changed.delete(b[j++]);
      } else if (table[i + 1][j] >= table[i][j + 1]) i++;
      else j++;
    }
    return changed;
  }

  // Case counts as a change, since SHOUTING carries emotion. The shape of a quote does not.
  function marked(original, back) {
    const [a, b] = [original, back].map((text) =>
      Array.from(segmenter.segment(text), ({ segment }) => ({
        text: segment,
        key: segment.trim().replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
      })),
    );
    const changed = changedWords(...[a, b].map((pieces) => pieces.filter((piece) => piece.key)));
    const nodes = (pieces, tag) => {
      const list = [];
      pieces.forEach((piece, i) => {
        const between = !piece.key && changed.has(pieces[i - 1]) && changed.has(pieces[i + 1]);
        if (!changed.has(piece) && !between) list.push(piece.text);
        else if (list.at(-1) instanceof Element) list.at(-1).append(piece.text);
        else list.push(element(tag, "", piece.text));
      });
      return list;
    };
    return [nodes(a, "del"), nodes(b, "ins")];
  }

  function side(title, className, nodes) {
    const text = element("p", className, ...nodes);
    text.dir = "auto";
    return element("div", "", element("h4", "", title), text);
  }

  function card(row) {
    const [original, back] = marked(row.original, row.back);
    const sides = [side("Original", "original", original), side("Back", "back", back)];
    if (row.pivot_text !== null) sides.splice(1, 0, side(row.pivot, "pivot", [row.pivot_text]));
    const facts = [row.pivot, `id ${row.id}`];
    if (row.shift !== null) facts.push(`largest score change ${row.shift}`);
    facts.push(`chrF ${row.chrf}`);
    if (row.comet !== null) facts.push(`COMET ${row.comet}`);
    const chips = row.flags.map((flag) =>
      element("span", "chip flag", flag.replace(":", ": ").replaceAll("_", " ")),
    );
    if (row.gold.length) chips.push(element("span", "chip", `gold: ${row.gold.join(", ")}`));
    judges.forEach((judge, i) => {
      for (const change of ["lost", "gained"]) {
        const text = `${change} ${row[change][i].join(", ")}${judges.length > 1 ? ` (${judge})` : ""}`;
        if (row[change][i].length) chips.push(element("span", `chip ${change}`, text));
      }
    });
    return element(
      "li",
      "",
      element("p", "facts", element("b", "", row.system), ` · ${facts.join(" · ")}`),
      element("div", "sides", ...sides),
      element("p", "chips", ...chips),
    );
  }

  function showMore() {
    const list = byId("rows");
    list.append(...matches.slice(list.children.length, list.children.length + PAGE).map(card));
    byId("more").hidden = list.children.length === matches.length;
    const [shown, found] = [list.children.length, matches.length].map((n) => n.toLocaleString("en"));
    byId("matches").textContent = matches.length
      ? `Showing ${shown} of ${found}, worst first.`
      : "No round trip on this page matches.";
  }

  function filter() {
    const search = folded(form.elements.search.value.trim());
    const chosen = Object.entries(facets)
      .map(([name, valuesOf]) => [form.elements[name].value, valuesOf])
      .filter(([value]) => value);
    matches = rows.filter(
      (row) =>
        chosen.every(([value, valuesOf]) => valuesOf(row).includes(value)) &&
        (row.searched.includes(search) || folded(row.id) === search),
    );
    byId("rows").replaceChildren();
    showMore();
  }

  for (const row of rows) row.searched = folded([row.original, row.pivot_text, row.back].join("\n"));
  for (const [name, valuesOf] of Object.entries(facets))
    for (const value of [...new Set(rows.flatMap(valuesOf))].sort())
      form.elements[name].add(new Option(value, value));
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("more").addEventListener("click", showMore);
  filter();
})();
