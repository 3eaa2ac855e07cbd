// Lists what is wider than the window or its box or too narrow to read, what a screen reader cannot name, and text under WCAG's contrast of 4.5.
() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const painted = new Map();
  function luminance(layers) {
    const key = layers.join();
    if (!painted.has(key)) {
      for (const colour of layers) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
        .map((value) => value / 255)
        .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
      painted.set(key, 0.2126 * r + 0.7152 * g + 0.0722 * b);
    }
    return painted.get(key);
  }
  const lineage = (element) => (element ? [...lineage(element.parentElement), element] : []);
  const describe = (element) => `${element.localName}.${element.className} "${element.textContent.trim().slice(0, 40)}"`;

  const faults = new Set();
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  for (const element of document.querySelectorAll("body *:not(svg, svg *, .unseen, .unseen *, .skip, option)")) {
    if (!element.checkVisibility()) continue;
    const styles = lineage(element).map((each) => getComputedStyle(each));
    const box = element.parentElement.closest(".panel, .notice, .card, dialog");
    const scrolls = element.parentElement.closest("pre, .graph, .tour, .top nav, .name");
    if (!scrolls && styles.at(-1).overflowX === "auto" && !element.matches("pre, textarea, .graph, .tour, .top nav")
        && element.scrollWidth > element.clientWidth) {
      faults.add(`${describe(element)} hides a part`);
    }
    if (element.matches("td") && element.clientWidth < 70 && element.textContent.trim().length > 15) {
      faults.add(`${describe(element)} is squeezed`);
    }
    if (box && !scrolls && !element.closest(".menu") && element.getBoundingClientRect().right > box.getBoundingClientRect().right + 1) {
      faults.add(`${describe(element)} leaves its box`);
    }
    if (element.matches("input, select, textarea") && !element.labels.length && !element.ariaLabel) {
      faults.add(`${describe(element)} has no label`);
    }
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue.trim());
    if (hasText && styles.every((style) => style.opacity === "1")) {
      const behind = styles.map((style) => style.backgroundColor);
      const [dark, light] = [luminance(behind), luminance([...behind, styles.at(-1).color])].sort((one, other) => one - other);
      const contrast = (light + 0.05) / (dark + 0.05);
      if (contrast < 4.5) faults.add(`${describe(element)} has a contrast of ${contrast.toFixed(2)}`);
    }
  }
  return [...faults];
}
