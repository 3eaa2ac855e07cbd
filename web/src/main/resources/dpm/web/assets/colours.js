// Syntax colours. The server marks the changed characters, so Prism's tokens are laid over text that is already split.
(() => {
  Prism.manual = true;
  Prism.languages.insertBefore("sql", "keyword", {
    member: { pattern: /(\.)[a-z_]\w*/i, lookbehind: true },
    pipeline: {
      pattern: /\b(?:AND|OR|NOT|IN|IS|LIKE|STREAMING|MATERIALIZED|REFRESH|EXPECT|VIOLATION|FLOW|PRIVATE|LIVE(?=\s+(?:TABLE|VIEW)))\b/i,
      alias: "keyword",
    },
  });

  /** The token type of each character. */
  function typesOf(tokens, outer = "", types = []) {
    for (const token of [tokens].flat()) {
      if (typeof token === "string") {
        for (let i = 0; i < token.length; i++) types.push(outer);
      } else {
        typesOf(token.content, [token.alias ?? token.type].flat()[0], types);
      }
    }
    return types;
  }

  function paint(node, types, start) {
    const pieces = [];
    for (let from = 0, to = 1; from < node.length; to++) {
      if (to === node.length || types[start + to] !== types[start + from]) {
        const piece = document.createElement("span");
        if (types[start + from]) piece.className = `t-${types[start + from]}`;
        piece.textContent = node.data.slice(from, to);
        pieces.push(piece);
        from = to;
      }
    }
    node.replaceWith(...pieces);
  }

  /** Colours lines as one text. `opening` is a string or comment that began above them. */
  function colour(lines, language, opening = "") {
    const grammar = Prism.languages[language];
    if (!grammar) return;
    let text = opening + lines.map((line) => line.textContent).join("\n");
    if (language === "python" && text.split('"""').length % 2 === 0) text += '\n"""';
    const types = typesOf(Prism.tokenize(text, grammar));
    let offset = opening.length;
    for (const line of lines) {
      const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) nodes.push(walker.currentNode);
      for (const node of nodes) {
        paint(node, types, offset);
        offset += node.length;
      }
      offset++;
    }
  }

  htmx.onLoad(() => {
    for (const hunk of document.querySelectorAll(".hunk:not([data-coloured])")) {
      hunk.dataset.coloured = "";
      for (const side of ["old", "new"]) {
        colour([...hunk.querySelectorAll(`code.${side}:not(.none)`)], hunk.dataset.language, hunk.dataset.opening);
      }
    }
    for (const block of document.querySelectorAll("pre > code[class^=language-]:not([data-coloured])")) {
      block.dataset.coloured = "";
      colour([block], block.className.replace("language-", ""));
    }
  });
})();
