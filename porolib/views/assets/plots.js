// Draws a figure in the page's theme and at its width. Shared by the site, the reports and JupyterLab.

const INK = "#222b33"; // style.INK and style.PAPER
const PAPER = "#fffffe";
const NARROW = 520; // pixels; below this, panels that stand side by side are stacked
const BUCKETS = 1000; // a long curve keeps its extremes in each of this many parts of the visible depths
const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  modeBarButtons: [["zoom2d", "pan2d", "resetScale2d", "toImage"]],
  toImageButtonOptions: { scale: 2 },
};

// A copy of `value` in which each {"$": name} is replaced by lookUp(name).
function resolve(value, lookUp) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => resolve(item, lookUp));
  if ("$" in value) return lookUp(value.$);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item, lookUp)]));
}

// A copy of `value` with colours swapped. Runs of numbers are shared, not copied.
function recolour(value, swaps) {
  if (typeof value === "string") return swaps.get(value) ?? value;
  if (value === null || typeof value !== "object") return value;
  if (typeof value[0] === "number" && value.length > 8) return value;
  if (ArrayBuffer.isView(value)) return Array.from(value);
  if (Array.isArray(value)) return value.map((item) => recolour(item, swaps));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, recolour(item, swaps)]));
}

function themeOf(element) {
  const ink = getComputedStyle(element).color;
  const dark = Number(ink.match(/[\d.]+/g)[1]) > 128;
  return new Map([
    [INK, dark ? "#dde2e7" : INK],
    [PAPER, dark ? "#14181e" : PAPER],
  ]);
}

const isMissing = (value) => value === null || Number.isNaN(value);

// A long log curve cut down to what the screen can show between depths `range`: spikes and gaps survive.
function thin(trace, range) {
  const { x, y } = trace;
  if (trace.mode !== "lines" || !x || !y || y.length <= 4 * BUCKETS) return trace;
  for (let i = 1; i < y.length; i++) if (!(y[i] >= y[i - 1])) return trace;
  const [top, base] = range ? [Math.min(...range), Math.max(...range)] : [-Infinity, Infinity];
  const first = Math.max(y.findLastIndex((depth) => depth < top), 0);
  const last = Math.min(y.findLastIndex((depth) => depth <= base) + 1, y.length - 1);
  // Out of view the curve is kept coarsely, so that panning and zooming out have something to show.
  const [fine, coarse] = [last - first + 1, y.length].map((count) => Math.ceil(count / BUCKETS));
  const keep = new Set([0, y.length - 1]);
  for (let start = 0, end; start < y.length; start = end) {
    const inView = start >= first && start <= last;
    end = Math.min(start + (inView ? fine : coarse), start < first ? first : y.length);
    const found = {};
    for (let i = start; i < end; i++) {
      if (isMissing(x[i])) found.gap = i;
      else {
        if (!(x[i] >= x[found.low])) found.low = i;
        if (!(x[i] <= x[found.high])) found.high = i;
      }
    }
    for (const i of Object.values(found)) keep.add(i);
  }
  const rows = [...keep].sort((a, b) => a - b);
  const pick = (item) => (typeof item === "object" && item?.length === y.length ? rows.map((i) => item[i]) : item);
  return Object.fromEntries(Object.entries(trace).map(([key, item]) => [key, pick(item)]));
}

// Returns {draw(spec), stop()} for an element. Of the figures asked for during one drawing, the last wins.
function plotter(element) {
  let spec, drawn, running, waiting, thinned;
  const look = () => `${element.clientWidth} ${getComputedStyle(element).color}`;

  function visibleRange(trace) {
    const axis = element._fullLayout?.[(trace.yaxis ?? "y").replace("y", "yaxis")];
    return axis && !axis.autorange ? axis.range : undefined;
  }

  async function render() {
    drawn = look();
    const { data, layout } = recolour(spec, themeOf(element));
    if (element.clientWidth < NARROW) {
      for (const [key, change] of Object.entries(layout.meta?.narrow ?? {})) {
        layout[key] = typeof change === "object" ? { ...layout[key], ...change } : change;
      }
    }
    layout.width = element.clientWidth;
    layout.uirevision ??= "kept";
    // On a touch screen a drag scrolls the page, until the reader picks a tool.
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    const ranges = JSON.stringify(data.map(visibleRange));
    const traces = data.map((trace) => thin(trace, visibleRange(trace)));
    thinned = traces.some((trace, i) => trace !== data[i]);
    const first = !element.on;
    await Plotly.react(element, traces, layout, CONFIG);
    if (first) element.on("plotly_relayout", () => thinned && draw());
    if (thinned && ranges !== JSON.stringify(data.map(visibleRange))) waiting = true;
    element.dataset.drawn = Number(element.dataset.drawn ?? 0) + 1;
  }

  async function draw(next = spec) {
    spec = next;
    waiting = true;
    if (running || !spec) return;
    running = true;
    try {
      while (waiting && element.clientWidth) {
        waiting = false;
        await render();
        await new Promise((done) => setTimeout(done)); // let input through before the next drawing
      }
    } finally {
      running = false;
    }
  }

  const refresh = () => setTimeout(() => (waiting || look() !== drawn) && draw());
  const observers = [new ResizeObserver(refresh), new MutationObserver(refresh)];
  observers[0].observe(element);
  for (const node of [document.documentElement, document.body]) observers[1].observe(node, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
  return { draw, stop: () => observers.forEach((observer) => observer.disconnect()) };
}
