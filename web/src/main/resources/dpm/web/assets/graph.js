// Draws the dataset graph as SVG. Dagre places the nodes; the style sheet does the rest.
(() => {
  const CHARACTER_WIDTH = 7.25;
  const NODE_HEIGHT = 40;
  const LOOP_HEIGHT = 26;
  const SMALLEST_SCALE = 0.8;
  const SIGNS = { changes: "≠", unknown: "?", cycle: "↻" };

  const frame = document.querySelector("[data-graph]");
  const { nodes, edges } = JSON.parse(frame.dataset.graph);

  function add(parent, name, attributes = {}, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
    element.textContent = text;
    return parent.appendChild(element);
  }

  const layout = new dagre.graphlib.Graph({ multigraph: true });
  layout.setGraph({ rankdir: "LR", nodesep: 14, edgesep: 12, ranksep: 56, marginx: 16, marginy: 18 });
  for (const node of nodes) {
    const characters = Math.max(node.label.length, node.note.length * 0.85);
    const loops = edges.some((edge) => edge.from === node.id && edge.to === node.id);
    const height = NODE_HEIGHT + (loops ? 2 * LOOP_HEIGHT : 0);
    layout.setNode(node.id, Object.assign(node, { width: characters * CHARACTER_WIDTH + 22, height }));
  }
  edges.filter((edge) => edge.from !== edge.to).forEach((edge) => layout.setEdge(edge.from, edge.to, edge, edge.kind));
  dagre.layout(layout);

  // With boxes of one width in each column, edges bend only in the gaps and never pass behind a box.
  const columnWidth = (x) => Math.max(0, ...nodes.filter((node) => Math.abs(node.x - x) < 1).map((node) => node.width));
  nodes.forEach((node) => (node.width = columnWidth(node.x)));

  const { width, height } = layout.graph();
  const scale = Math.max(SMALLEST_SCALE, Math.min(1, frame.clientWidth / width));
  const svg = add(frame, "svg", { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale });

  /** From the side of one box to the side of the other, level at each of dagre's bends. */
  function route(edge) {
    const [from, to] = [layout.node(edge.from), layout.node(edge.to)];
    if (from === to) {
      // Above the box, where no other edge runs.
      const [x, y] = [from.x, from.y - NODE_HEIGHT / 2];
      const path = `M${x + 16},${y} c6,-${LOOP_HEIGHT} -38,-${LOOP_HEIGHT} -32,-5`;
      return { path, middle: { x, y: y - LOOP_HEIGHT + 6 }, tip: `${x - 16},${y} ${x - 19.5},${y - 7} ${x - 12.5},${y - 7}` };
    }
    const way = Math.sign(to.x - from.x);
    const lane = way < 0 ? 10 : 0;
    const start = { x: from.x + (way * from.width) / 2, y: from.y + lane };
    const end = { x: to.x - (way * to.width) / 2, y: to.y + lane };
    const bends = edge.points.slice(2, -2);
    const points = [start, ...bends.flatMap((bend, i) => (i % 2 ? [] : passing(bend, way))), { x: end.x - way * 6, y: end.y }];
    const curves = points.slice(1).map((point, i) => {
      const x = (points[i].x + point.x) / 2;
      return `C${x},${points[i].y} ${x},${point.y} ${point.x},${point.y}`;
    });
    const middle = { x: (start.x + points[1].x) / 2, y: (start.y + points[1].y) / 2 };
    const tip = `${end.x},${end.y} ${end.x - way * 7},${end.y - 3.5} ${end.x - way * 7},${end.y + 3.5}`;
    return { path: `M${start.x},${start.y} ${curves.join(" ")}`, middle, tip };
  }

  /** A long edge runs straight past a column of boxes. */
  function passing(bend, way) {
    const half = columnWidth(bend.x) / 2;
    return [{ x: bend.x - way * half, y: bend.y }, { x: bend.x + way * half, y: bend.y }];
  }

  edges.sort((one, other) => (one.kind in SIGNS) - (other.kind in SIGNS));
  for (const edge of edges) {
    const { path, middle, tip } = route(edge);
    const group = add(svg, "g", { class: `edge ${edge.kind}` });
    add(group, "path", { d: path });
    add(group, "polygon", { points: tip });
    if (edge.kind in SIGNS) {
      add(group, "circle", { cx: middle.x, cy: middle.y, r: 8 });
      add(group, "text", middle, SIGNS[edge.kind]);
    }
  }

  for (const node of nodes) {
    const group = node.href
      ? add(svg, "a", { class: node.focused ? "node focused" : "node", href: node.href })
      : add(svg, "g", { class: "node outside" });
    const [x, y] = [node.x - node.width / 2, node.y - NODE_HEIGHT / 2];
    add(group, "title", {}, node.title);
    add(group, "rect", { x, y, width: node.width, height: NODE_HEIGHT, rx: 6 });
    add(group, "text", { x: x + 11, y: y + 17 }, node.label);
    add(group, "text", { x: x + 11, y: y + 31, class: "note" }, node.note);
  }

  // A drawing that is larger than its frame opens on what matters most.
  const first = svg.querySelector(".edge.changes circle, .edge.cycle circle") ?? svg.querySelector(".focused");
  if (first) {
    const [at, within] = [first.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollBy(at.left - within.left - within.width / 2, at.top - within.top - within.height / 2);
  }
})();
