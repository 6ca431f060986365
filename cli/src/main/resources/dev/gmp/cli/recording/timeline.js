// The timeline: a lane for each P, rows for the threads that run on without one, and the longest waits.
const GUTTER = 92;
const AXIS = 22;
const GAP = 3;
const MOST_ROWS = 10;
const NARROWEST_VIEW_NANOS = 2000;

const canvas = byId("timeline");
const pen = canvas.getContext("2d");
const whole = { from: report.fromNanos, to: Math.max(report.toNanos, report.fromNanos + NARROWEST_VIEW_NANOS) };
const view = { ...whole };
const allRunsKept = data.runs.length === data.runCount;
const lanes = layOut();

function layOut() {
  const parse = rows => rows
    .map(([kind, p, start, nanos, thread, detail]) => ({ kind, p, start, end: start + nanos, thread, detail }))
    .sort((a, b) => a.start - b.start);
  const processors = Array.from({ length: report.procs }, () => []);
  const rows = [];
  // Episodes come last, so that they are drawn over the runs that they cover.
  for (const slice of [...parse(data.runs), ...parse(data.episodes)]) {
    if (slice.p >= 0) {
      (processors[slice.p] ??= []).push(slice);
      continue;
    }
    const free = rows.findIndex(row => row.at(-1).end <= slice.start + 1e4);
    (rows[free >= 0 ? free : Math.min(rows.length, MOST_ROWS - 1)] ??= []).push(slice);
  }
  const all = [
    ...Array.from(processors, (slices, p) => (
      { name: `P${p}`, height: processors.length > 16 ? 14 : 28, slices: slices ?? [], busy: data.busyPercent[p] })),
    ...rows.map((slices, row) => ({ name: row ? "" : "Lost their P", height: 17, slices })),
    { name: "Longest wait", height: 48, slices: [], waits: data.longestWaits },
  ];
  let top = AXIS;
  for (const lane of all) {
    lane.top = top + (lane.name && !lane.name.startsWith("P") ? 2 * GAP : 0);
    top = lane.top + lane.height + GAP;
  }
  return all;
}

const plotWidth = () => Math.max(1, canvas.clientWidth - GUTTER);
const xOf = time => GUTTER + (time - view.from) / (view.to - view.from) * plotWidth();
const timeOf = x => view.from + (x - GUTTER) / plotWidth() * (view.to - view.from);

/** The values of a series over the whole recording that fall under the pixel at x. */
function valuesAt(series, x) {
  const bin = at => Math.min(series.length - 1, Math.max(0, Math.floor(
    (timeOf(at) - whole.from) / (whole.to - whole.from) * series.length)));
  return series.slice(bin(x), bin(x + 1) + 1);
}

const busyAt = (lane, x) => valuesAt(lane.busy, x).reduce((sum, value, _, all) => sum + value / all.length, 0);
const waitAt = (lane, x) => Math.max(...valuesAt(lane.waits, x));

function seconds(nanos, precision) {
  return `${(nanos / 1e9).toFixed(Math.max(0, 9 - Math.floor(Math.log10(precision))))} s`;
}

function drawAxis(colors, height) {
  const least = (view.to - view.from) / plotWidth() * 110;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map(factor => factor * power).find(candidate => candidate >= least);
  for (let time = Math.ceil(view.from / step) * step; time <= view.to; time += step) {
    pen.fillStyle = colors.line;
    pen.fillRect(Math.round(xOf(time)), 4, 1, height);
    pen.fillStyle = colors.quiet;
    pen.fillText(seconds(time, step), xOf(time) + 4, AXIS / 2);
  }
}

function drawColumns(lane, color, share) {
  pen.fillStyle = color;
  for (let x = GUTTER; x < canvas.clientWidth; x++) {
    const height = Math.min(1, share(x)) * lane.height;
    pen.fillRect(x, lane.top + lane.height - height, 1, height);
  }
}

function fitted(text, width) {
  const share = width / pen.measureText(text).width;
  return share >= 1 ? text : `${text.slice(0, Math.max(0, Math.floor(text.length * share) - 2))}…`;
}

function drawSlices(lane, colors) {
  // Until a bin is wider than a few pixels, the busy share says more than thousands of slivers do.
  const summarised = lane.busy && (whole.to - whole.from) / lane.busy.length < 4 * (view.to - view.from) / plotWidth();
  if (lane.busy && (summarised || !allRunsKept)) drawColumns(lane, colors.busy, x => busyAt(lane, x) / 100);
  for (const slice of lane.slices) {
    if (slice.end < view.from || slice.start > view.to) continue;
    const left = Math.max(GUTTER, xOf(slice.start));
    const width = Math.min(canvas.clientWidth, xOf(slice.end)) - left;
    if (slice.kind === "run" && summarised && width < 1) continue;
    pen.fillStyle = colors[slice.kind];
    pen.fillRect(left, lane.top, Math.max(1, width > 4 ? width - 1 : width), lane.height);
    if (width > 40) {
      const label = fitted(slice.kind === "run" ? slice.thread : slice.detail, width - 8);
      pen.fillStyle = "#fff";
      pen.fillText(label, left + 4, lane.top + lane.height / 2 + 1, width - 8);
    }
  }
}

function draw() {
  const style = getComputedStyle(canvas);
  const colors = Object.fromEntries(["ink", "quiet", "line", "lane", "run", "busy", "hog", "stuck", "wait"]
    .map(name => [name, style.getPropertyValue(`--${name}`)]));
  const height = lanes.at(-1).top + lanes.at(-1).height;
  canvas.style.height = `${height}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.fillStyle = colors.lane;
  lanes.forEach(lane => pen.fillRect(GUTTER, lane.top, plotWidth(), lane.height));
  drawAxis(colors, height);
  for (const lane of lanes) {
    pen.fillStyle = colors.ink;
    pen.fillText(lane.name, 0, lane.top + Math.min(lane.height, 28) / 2);
    drawSlices(lane, colors);
    if (lane.waits) {
      const longest = Math.max(1, ...lane.waits);
      drawColumns(lane, colors.wait, x => waitAt(lane, x) / longest);
      pen.fillStyle = colors.quiet;
      pen.fillText(`up to ${duration(longest)}`, 0, lane.top + 32);
    }
  }
  const precision = (view.to - view.from) / 100;
  byId("range").textContent = `${seconds(view.from, precision)} to ${seconds(view.to, precision)}`;
}

function show(from, nanos) {
  view.from = Math.min(Math.max(from, whole.from), whole.to - nanos);
  view.to = view.from + nanos;
  draw();
}

function zoom(factor, around = (view.from + view.to) / 2) {
  const before = view.to - view.from;
  const after = Math.min(Math.max(before / factor, NARROWEST_VIEW_NANOS), whole.to - whole.from);
  show(around - (around - view.from) * after / before, after);
}

const pan = pixels => show(timeOf(GUTTER + pixels), view.to - view.from);

function describe(x, y) {
  const lane = lanes.find(each => y >= each.top && y < each.top + each.height);
  if (!lane || x < GUTTER) return "";
  if (lane.waits) return waitAt(lane, x) ? `A thread waited ${duration(waitAt(lane, x))}` : "";
  const slice = lane.slices.findLast(each => xOf(each.start) - 1 <= x && x <= xOf(each.end) + 1);
  if (!slice) return lane.busy ? `${Math.round(Math.min(100, busyAt(lane, x)))}% busy` : "";
  const length = duration(slice.end - slice.start);
  return slice.kind === "run"
    ? `${slice.thread}\nran ${length}, until ${slice.detail}`
    : `${slice.thread}\n${slice.kind} ${slice.detail}\n${length} ${slice.p < 0 ? "without a P" : "on this P"}`;
}

canvas.addEventListener("wheel", event => {
  event.preventDefault();
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX);
  else zoom(Math.exp(-event.deltaY / 300), timeOf(event.offsetX));
}, { passive: false });
canvas.addEventListener("pointerdown", event => canvas.setPointerCapture(event.pointerId));
canvas.addEventListener("pointermove", event => {
  if (event.buttons) pan(-event.movementX);
  const tooltip = byId("tooltip");
  tooltip.textContent = event.buttons ? "" : describe(event.offsetX, event.offsetY);
  tooltip.hidden = !tooltip.textContent;
  tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
  tooltip.style.top = `${event.clientY + 14}px`;
});
canvas.addEventListener("pointerleave", () => { byId("tooltip").hidden = true; });
canvas.addEventListener("keydown", event => {
  const keys = { "+": () => zoom(2), "-": () => zoom(0.5), ArrowLeft: () => pan(-100), ArrowRight: () => pan(100) };
  keys[event.key]?.();
});
byId("zoom-in").onclick = () => zoom(2);
byId("zoom-out").onclick = () => zoom(0.5);
byId("zoom-reset").onclick = () => show(whole.from, whole.to - whole.from);
addEventListener("resize", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

canvas.ariaLabel = `Timeline with the lanes ${lanes.map(lane => lane.name).filter(Boolean).join(", ")}`;
byId("timeline-note").append("Scroll to zoom, drag to move. ");
if (data.runCount) byId("timeline-note").append("Pale blue is the share of time that a P was busy. ");
if (!allRunsKept) {
  byId("timeline-note").append(`The ${count(data.runs.length)} longest of ${count(data.runCount)} runs are drawn; `
    + "make the report with --from and --to to see them all.");
}
draw();
